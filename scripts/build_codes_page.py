"""Write docs/codes.md from the table that `anthe explain` shows."""

import textwrap
from pathlib import Path

from anthe.checks.rules import RULES, Rule

INTRODUCTION = """\
# Codes

<!-- Made by scripts/build_codes_page.py from src/anthe/checks/rules.py. -->

Every finding has one of these codes, and `anthe explain CODE` prints its section. Codes keep their
meaning across releases; [settings and ignore comments](settings.md) switch them off.

Rules find `sound` and `doubled`. The model finds the rest, and the code is then chosen from the
words around the gap. Where they bear out no specific reason, it is `missing`, `unnecessary` or
`replaced`. The grammar follows chapter 1 of Auersperger's thesis.
"""


def section(code: str, rule: Rule) -> str:
    rows = "".join(f"| {wrong} | {right} |\n" for wrong, right in rule.examples)
    explanation = textwrap.fill(f"**{rule.title}.** {rule.explanation}", 100)
    return f"## {code}\n\n{explanation}\n\n| wrong | right |\n| --- | --- |\n{rows}"


def page() -> str:
    sections = [section(code, rule) for code, rule in RULES.items()]
    return "\n".join([INTRODUCTION, "<!-- anthe: off -->\n", *sections])


if __name__ == "__main__":
    (Path(__file__).parent.parent / "docs" / "codes.md").write_text(page(), encoding="utf-8")
