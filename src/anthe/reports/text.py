"""The report for people: the place, the reason, the line with a caret, and the suggestion."""

import unicodedata
from collections.abc import Iterable, Iterator

from click import style

from anthe.finding import Finding, Level
from anthe.lines import LINE_END
from anthe.reports import FileReport
from anthe.reports.wording import harmless, quoted

_EXCERPT = 72  # characters of a line shown, so that the caret's line is not wrapped at 80 columns
_CUT = "..."
_COLOURS = {Level.CERTAIN: "red", Level.LIKELY: "yellow", Level.POSSIBLE: "cyan"}


def render(reports: Iterable[FileReport]) -> Iterator[str]:
    for path, source, findings in reports:
        for finding in findings:
            yield describe(path, source, finding) + "\n"


def describe(path: str, source: str, finding: Finding) -> str:
    """One finding, in colour. `click.echo` takes the colour out where there is no terminal."""
    colour = _COLOURS[finding.level]
    place = style(f"{harmless(path)}:{finding.line}:{finding.column}:", bold=True)
    label = style(f"{finding.code} [{finding.level}]", fg=colour, bold=True)
    before, marked, after = _excerpt(source, finding)
    carets = " " * _width(before) + style("^" * max(_width(marked), 1), fg=colour, bold=True)
    margin = " " * len(str(finding.line))
    lines = [
        f"{place} {label} {harmless(finding.message)}",
        _ruled(str(finding.line), before + style(marked, fg=colour) + after),
        _ruled(margin, f"{carets} {' or '.join(map(_suggestion, finding.replacements))}"),
    ]
    if finding.part:
        lines.append(f" {margin} = paragraph {finding.paragraph} of {harmless(finding.part)}")
    if not finding.fixable:
        lines.append(f" {margin} = `anthe fix` changes this only with --interactive")
    return "\n".join(lines) + "\n"


def _ruled(margin: str, content: str) -> str:
    return f" {style(f'{margin} |', dim=True)} {content}"


def _suggestion(replacement: str) -> str:
    return style(quoted(replacement), fg="green")


def _excerpt(source: str, finding: Finding) -> tuple[str, str, str]:
    """The finding's first line in three pieces, cut to fit. It never scans a long line."""
    marked = LINE_END.split(finding.original)[0][:_EXCERPT]
    end = finding.start + len(marked)
    reach = 2 * _EXCERPT
    before = LINE_END.split(source[max(finding.start - reach, 0) : finding.start])[-1].lstrip()
    after = LINE_END.split(source[end : end + reach])[0].rstrip()
    room = _EXCERPT - len(marked)
    if len(before) > (kept := max(room // 2, room - len(after))):
        before = _CUT + before[len(before) - max(kept - len(_CUT), 0) :]
    if len(after) > (kept := room - len(before)):
        after = after[: max(kept - len(_CUT), 0)] + _CUT
    return harmless(before), harmless(marked), harmless(after)


def _width(text: str) -> int:
    """The columns that text takes on a terminal."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
