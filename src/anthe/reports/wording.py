"""Small pieces that the reports share."""

import re

from anthe.finding import Finding
from anthe.lines import LINE_END

# Controls, line separators, direction overrides, and the surrogates of an undecodable file name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text, as long as before, without any character that a terminal would obey."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def change(finding: Finding) -> str:
    """As in `"apple" -> "an apple" or "the apple"`, on one line."""
    return f"{quoted(finding.original)} -> {' or '.join(map(quoted, finding.replacements))}"


def quoted(text: str) -> str:
    return f'"{harmless(" ".join(text.split()))}"'


def end_position(finding: Finding) -> tuple[int, int]:
    """The line and column just past a finding."""
    *earlier, last = LINE_END.split(finding.original)
    return finding.line + len(earlier), len(last) + (1 if earlier else finding.column)
