"""The inline markup of reStructuredText."""

import re

from anthe.formats.flow import Flow
from anthe.formats.lookahead import Lookahead
from anthe.formats.sphinx_roles import LINK_ROLES, PROSE_ROLES, base_name, spoken_role, title_length
from anthe.formats.spoken import spoken_code

_ROLE = r"[A-Za-z][\w.+-]{0,40}+(?::[\w.+-]{1,40}+){0,3}"
_OPENER = re.compile(
    rf"""\\(?P<escaped>.)
      | (?P<note>\s?\[(?:\d+|\#[\w-]*|\*)\]_)
      | (?<![\w*`])(?: (?P<mark>``|\*\*|\*|\||\{{\{{|(?::(?P<role>{_ROLE}):|_)?`)
                     | (?P<citation>\[[\w.-]+\]_) )
      | (?<![\w.-])(?P<reference>[^\W_]++(?:[-.+_][^\W_]++)*+)__?(?!\w)""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {
    "``": r"``(?!`)",
    "**": r"(?<=[^\s\\])\*\*(?!\w)",
    "*": r"(?<=[^\s\\])\*(?![\w*])",
    "|": r"(?<=\S)\|(?:__?)?(?!\w)",
    "{{": r"\}\}",
    "`": rf"(?<!\\)`(?:(?P<link>__?)|:(?P<role>{_ROLE}):)?",
}
_SUBSTITUTION = re.compile(r"^[ \t]*\.\. \|([^|\n]+)\|[ \t]+replace::\s+[*`]*(\w+)", re.MULTILINE)


class InlineReader:
    def __init__(self, flow: Flow, text: str) -> None:
        self._flow = flow
        self._text = text
        self._ahead = Lookahead(text)
        self._substitutions = dict(_SUBSTITUTION.findall(text))

    def feed(self, start: int, end: int) -> None:
        while opener := _OPENER.search(self._text, start, end):
            self._flow.words(start, opener.start())
            start = self._markup(opener, end)
        self._flow.words(start, end)

    def _markup(self, opener: re.Match[str], limit: int) -> int:
        """Read one piece of markup and return where it ends."""
        start, end = opener.span()
        if opener["mark"]:
            return self._pair(opener, limit)
        if opener["escaped"] and not opener["escaped"].isspace():
            self._flow.stand_in(start, end, opener["escaped"])
        elif opener["citation"] or opener["reference"]:  # its text is also its target
            self._flow.opaque(start, end, opener["reference"])
        return end

    def _pair(self, opener: re.Match[str], limit: int) -> int:
        mark = opener["mark"] if opener["mark"] in _CLOSERS else "`"
        start, inside = opener.span()
        closer = self._ahead.find(_CLOSERS[mark], inside + 1)
        is_spaced = mark in ("*", "**", "|") and self._text[inside : inside + 1].isspace()
        if not closer or closer.end() > limit or is_spaced:
            self._flow.words(start, inside)
            return inside
        content = self._text[inside : closer.start()]
        if mark == "`":
            self._interpreted(opener, closer, content)
        elif mark in ("*", "**") and "`" not in content:
            self._running_text(start, inside, closer.start(), italic=mark == "*")
        elif mark in ("*", "**"):  # markup cannot nest here, but the writer meant code
            self._flow.opaque(start, closer.end(), spoken_code(content.lstrip("`")))
        else:
            spoken = spoken_code(content) if mark == "``" else self._substitutions.get(content)
            self._flow.opaque(start, closer.end(), spoken)
        return closer.end()

    def _interpreted(self, opener: re.Match[str], closer: re.Match[str], content: str) -> None:
        start, inside = opener.span()
        role = base_name(opener["role"] or closer["role"] or "")
        title = title_length(content)
        if role in PROSE_ROLES:
            self._running_text(start, inside, closer.start())
        elif title and (closer["link"] or role in LINK_ROLES):
            self._running_text(start, inside, inside + title)
        elif role:
            self._flow.opaque(start, closer.end(), spoken_role(role, content))
        else:  # a reference by name, or the default role, which is mostly code
            self._flow.opaque(start, closer.end(), spoken_code(content))

    def _running_text(self, markup: int, start: int, end: int, *, italic: bool = False) -> None:
        self._flow.open_markup(markup, italic=italic)
        self._flow.words(start, end)
        self._flow.close_markup()
