"""TeX's groups and arguments: where they start and end."""

import re
from typing import NamedTuple

from anthe.limits import check_nesting

_GAP = r"[ \t]*+(?:(?:%[^\n]*+|\r)?\n[ \t]*+(?:%[^\n]*+\n[ \t]*+)*+)?"  # no blank line
_BRACED = r"\{(?:[^{}\\]++|\\.|\{(?:[^{}\\]++|\\.|\{[^{}]*+\})*+\})*+\}"
_OPTIONAL = rf"\[(?:[^\[\]{{}}\\]++|\\[^\[]|{_BRACED}|\[[^\[\]{{}}]*+\])*+\]"
_OVERLAY = r"<[\d+.,|@\w -]{1,20}>"  # Beamer's
_NEXT_OPTIONAL = re.compile(rf"{_GAP}({_OPTIONAL})|{_OVERLAY}(?=[\s{{\[])")
_TOUCHING_OPTIONAL = re.compile(rf"({_OPTIONAL})|{_OVERLAY}(?=[\s{{\[])")
_NEXT_ARGUMENT = re.compile(rf"{_GAP}(\\[A-Za-z@]+|\\.|[^\s}}%$&\\])")
_TOUCHING_GROUP = re.compile(r"(?:%[^\n]*+\n[ \t]*+)?\{")
_GROUP_TOKEN = re.compile(
    r"""\\(?:url|href|path|nolinkurl)\{[^{}\n]*+\}
      | \\(?:verb\*?|lstinline)([^\w\s{\[])[^\n]{0,200}?\1
      | \\. | %[^\n]* | [{}]""",
    re.VERBOSE,
)
_URL = re.compile(r"\{[^{}\n]*+\}")  # in which % starts no comment
_LINE_REST = re.compile(r"[^\r\n]*")


class Argument(NamedTuple):
    """Its content lies from `start` to `end`, and its closing mark ends at `after`."""

    start: int
    end: int
    after: int


class Syntax:
    def __init__(self, text: str) -> None:
        self.text = text
        self._closers: dict[int, int | None] = {}

    def content(self, argument: Argument | None) -> str:
        return self.text[argument.start : argument.end] if argument else ""

    def group(self, opener: int) -> Argument:
        """The group that opens here. If it is never closed, it ends with its line."""
        if opener not in self._closers:
            self._match_braces(opener)
        closer = self._closers[opener]
        if closer is not None:
            return Argument(opener + 1, closer, closer + 1)
        rest = _LINE_REST.match(self.text, opener)
        end = rest.end() if rest else opener + 1
        return Argument(opener + 1, end, end)

    def optional(self, position: int, *, touching: bool = False) -> Argument | None:
        found = (_TOUCHING_OPTIONAL if touching else _NEXT_OPTIONAL).match(self.text, position)
        if not found:
            return None
        return Argument(
            (found.start(1) if found[1] else position) + 1, found.end() - 1, found.end()
        )

    def past_optionals(self, position: int, *, touching: bool = False) -> int:
        while optional := self.optional(position, touching=touching):
            position = optional.after
        return position

    def argument(self, position: int) -> Argument:
        """The next group or single token, past any optional arguments; empty if there is none."""
        position = self.past_optionals(position)
        found = _NEXT_ARGUMENT.match(self.text, position)
        if not found:
            return Argument(position, position, position)
        if found[1] == "{":
            return self.group(found.start(1))
        return Argument(*found.span(1), found.end())

    def arguments(self, position: int, count: int) -> list[Argument]:
        found = []
        for _ in range(count):
            found.append(self.argument(position))
            position = found[-1].after
        return found

    def past_touching(self, position: int) -> int:
        """The end of what look like the arguments of a command that is not known."""
        while True:
            position = self.past_optionals(position, touching=True)
            opener = _TOUCHING_GROUP.match(self.text, position)
            if not opener:
                return position
            position = self.group(opener.end() - 1).after

    def verbatim(self, position: int) -> Argument:
        """An argument between two equal marks or in braces, in which `%` and `\\` are plain."""
        line = _LINE_REST.match(self.text, position, position + 2000)
        rest = line[0] if line else ""
        if rest.startswith("{"):
            depth = 0
            for brace in re.finditer(r"[{}]", rest):
                depth += 1 if brace[0] == "{" else -1
                if not depth:
                    return Argument(position + 1, position + brace.start(), position + brace.end())
            return self.group(position)
        return self.delimited(position)

    def delimited(self, position: int) -> Argument:
        """What lies between the mark at `position` and its twin, or else the end of the line."""
        mark = re.escape(self.text[position : position + 1])
        found = re.compile(rf"{mark}([^\r\n]*?)(?:{mark}|(?=[\r\n])|\Z)").match(self.text, position)
        return Argument(*found.span(1), found.end()) if found else Argument(*[position] * 3)

    def _match_braces(self, opener: int) -> None:
        if self.text.endswith("\\href", 0, opener) and (url := _URL.match(self.text, opener)):
            self._closers[opener] = url.end() - 1
            return
        unclosed = [opener]
        for token in _GROUP_TOKEN.finditer(self.text, opener + 1):
            if token[0] == "{":
                if self._closers.get(token.start(), 0) is None:
                    break
                unclosed.append(token.start())
                check_nesting(len(unclosed), "braces")
            elif token[0] == "}":
                self._closers[unclosed.pop()] = token.start()
                if not unclosed:
                    return
        self._closers.update(dict.fromkeys(unclosed))
