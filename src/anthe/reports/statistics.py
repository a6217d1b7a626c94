"""How many findings there are of each code and in each file."""

from collections import Counter
from collections.abc import Iterable, Iterator

from click import style

from anthe.checks.rules import RULES
from anthe.reports import FileReport
from anthe.reports.wording import harmless


def render(reports: Iterable[FileReport]) -> Iterator[str]:
    by_code: Counter[str] = Counter()
    by_file: Counter[str] = Counter()
    width = max(map(len, RULES))
    for report in reports:
        by_code.update(f"{f.code:{width}}  {RULES[f.code].title}" for f in report.findings)
        by_file[harmless(report.path)] += len(report.findings)
    if by_code:
        yield _table("By code", by_code) + _table("By file", +by_file)


def _table(title: str, counts: Counter[str]) -> str:
    rows = "".join(f"{count:7,}  {name}\n" for name, count in counts.most_common())
    return f"{style(title, bold=True)}\n{rows}\n"
