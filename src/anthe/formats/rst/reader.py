"""The blocks of reStructuredText, found by their indentation and their markers."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from anthe.formats.flow import Flow
from anthe.formats.lookahead import with_line_feeds
from anthe.formats.rst.directives import DIRECTIVES, PROSE_FIELDS, PROSE_OPTIONS
from anthe.formats.rst.inline import InlineReader
from anthe.formats.sphinx_roles import base_name
from anthe.prose import Document, Role

_LINE = re.compile(r"^([^\S\n]*+)(.*)", re.MULTILINE)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1++")
_ITEM = re.compile(r"(?:[-*+•‣⁃]|(?P<number>\(?(?:\d+|\#|[a-zA-Z]|[ivx]+|[IVX]+)[.)]))(?:\s+|\Z)")
_FIELD = re.compile(r":(?P<name>[^\s:`]++)(?: [^:`]*+)?:(?:\s+|\Z)")
_OPTIONS = re.compile(r"(?:(?:--?|/)\w[\w-]*+(?:[ =][^\s,]++)?(?:, )?)++(?:\s{2,}|\Z)")
_EXPLICIT = re.compile(
    r"\.\.(?:\s+(?:(?P<note>\[[^\]\s]+\])|(?P<directive>\w[\w:.+-]*?) ?::)(?:\s+|\Z)|\s|\Z)|__ "
)
_LINE_BLOCK = re.compile(r"\|(?:\s+|\Z)")
_SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
_DOCTEST_OR_GRID = re.compile(r">>>|\+[-=]+\+")  # a grid breaks when a cell's length changes
_VERSION = re.compile(r"\S*\s*")


class _Line(NamedTuple):
    """Where a line's text lies, without the white space around it."""

    start: int
    end: int
    indent: int

    @property
    def is_blank(self) -> bool:
        return self.start == self.end

    def after(self, position: int) -> "_Line":
        return _Line(position, self.end, self.indent + position - self.start)


@dataclass
class _Body:
    """Indented blocks under a marker. They end at a line no deeper than the marker."""

    marker_indent: int
    indent: int | None = None  # that of its own blocks, once one is seen


class RstReader:
    def __init__(self, source: str) -> None:
        self._text = with_line_feeds(source)
        self._flow = Flow(source)
        self._inline = InlineReader(self._flow, self._text)
        self._lines = [
            _Line(line.end(1), line.end(1) + len(line[2].rstrip()), len(line[1].expandtabs()))
            for line in _LINE.finditer(self._text)
        ]
        self._lines.append(_Line(len(source), len(source), 0))  # so that a next line exists
        self._bodies = [_Body(-1)]
        self._next = 0

    def read(self) -> Document:
        while self._next < len(self._lines):
            line = self._take()
            if not line.is_blank:
                self._follow_indent(line)
                rest: _Line | None = line
                while rest and not rest.is_blank:
                    rest = self._block(rest)
        return self._flow.document()

    def _follow_indent(self, line: _Line) -> None:
        while line.indent <= self._bodies[-1].marker_indent:
            self._bodies.pop()
            self._flow.leave("body")
        body = self._bodies[-1]
        if body.indent is None or line.indent < body.indent:
            body.indent = line.indent
        elif line.indent > body.indent and not self._match(_ITEM, line):
            self._enter(_Body(body.indent, line.indent), quoted=True)

    def _block(self, line: _Line) -> _Line | None:
        """Read the block that starts here, or only its marker: then return the line's rest."""
        if explicit := self._match(_EXPLICIT, line):
            return self._explicit(line, explicit)
        if self._is(_SIMPLE_BORDER, line):
            self._simple_table(line)
        elif self._is(_ADORNMENT, line) and line.end - line.start > 2:
            self._overlined_title()
        elif self._is_underlined(line):
            self._paragraph([line], Role.HEADING)
            self._take()
        elif self._match(_DOCTEST_OR_GRID, line):
            self._run_on(line, deeper=True)
        else:
            return self._item_or_paragraph(line)
        return None

    def _item_or_paragraph(self, line: _Line) -> _Line | None:
        field = self._match(_FIELD, line)
        item = self._match(_ITEM, line)
        if item and item["number"] and self._wraps_into_next(line):  # "A. Smith wrote\nthat"
            item = None
        marker = field or item or self._match(_OPTIONS, line) or self._match(_LINE_BLOCK, line)
        if field and field["name"].lower() not in PROSE_FIELDS:
            self._skip_deeper(line.indent)
        elif marker:
            in_table = self._flow.role is Role.TABLE_CELL
            rest = line.after(marker.end())
            body = _Body(line.indent, rest.indent if item and not rest.is_blank else None)
            self._enter(body, None if in_table else Role.LIST_ITEM)
            return rest
        else:
            self._text_block(line)
        return None

    def _text_block(self, first: _Line) -> None:
        lines = self._run_on(first)
        last, following = lines[-1], self._peek()
        if self._text.endswith("::", last.start, last.end):
            lines[-1] = last._replace(end=last.end - 1)
            self._paragraph(lines)
            self._skip_literal(last.indent)
        elif not following.is_blank and following.indent > last.indent:
            is_term = len(lines) == 1
            self._paragraph(lines, Role.HEADING if is_term else None)
            self._enter(_Body(last.indent), Role.LIST_ITEM if is_term else None)
        else:
            self._paragraph(lines)

    def _run_on(self, first: _Line, *, deeper: bool = False) -> list[_Line]:
        """The lines of a paragraph. After a marker, the second line sets their indentation."""
        lines, body = [first], self._bodies[-1]
        while not (line := self._peek()).is_blank and line.indent > body.marker_indent:
            if body.indent is None:
                body.indent = line.indent
            if not deeper and line.indent > body.indent and not self._wraps(lines[-1], line):
                break
            if not deeper and self._match(_EXPLICIT, line):
                break
            lines.append(self._take())
        return lines

    def _wraps(self, last: _Line, line: _Line) -> bool:
        """Whether a line is indented by mistake in mid-sentence, and so is no definition."""
        return self._text[line.start].islower() and self._text.endswith(
            (" a", " an", " the"), last.start, last.end
        )

    def _wraps_into_next(self, line: _Line) -> bool:
        following = self._peek()
        is_level = not following.is_blank and following.indent == line.indent
        return is_level and not self._match(_ITEM, following)

    def _explicit(self, line: _Line, marker: re.Match[str]) -> _Line | None:
        if marker["note"]:
            self._enter(_Body(line.indent))
            return line.after(marker.end())
        if marker["directive"]:
            return self._directive(line, base_name(marker["directive"]), marker.end())
        self._flow.comment(line.start, line.end, self._text[marker.end() : line.end])
        if marker[0] != ".." or not self._peek().is_blank:  # an empty comment takes no block
            self._skip_deeper(line.indent)
        return None

    def _directive(self, line: _Line, name: str, position: int) -> _Line | None:
        directive = DIRECTIVES.get(name)
        if not directive:
            self._skip_deeper(line.indent)
            return None
        self._enter(_Body(line.indent), directive.content, quoted=directive.quoted)
        argument = line.after(position)
        if directive.versioned and (version := self._match(_VERSION, argument)):
            return argument.after(version.end())
        if directive.argument is Role.BODY:
            return argument
        if directive.argument:
            self._paragraph([argument], directive.argument)
        while not (option := self._peek()).is_blank and option.indent > line.indent:
            field = self._match(_FIELD, self._take())
            if field and field["name"] in PROSE_OPTIONS:
                self._paragraph([option.after(field.end())], Role.CAPTION)
        return None

    def _overlined_title(self) -> None:
        """Without a title under it, the line is a transition."""
        if not self._peek().is_blank and self._is(_ADORNMENT, self._lines[self._next + 1]):
            self._paragraph([self._take()], Role.HEADING)
            self._take()

    def _is_underlined(self, line: _Line) -> bool:
        under = self._peek()
        is_long_enough = under.end - under.start >= min(line.end - line.start, 3)
        return under.indent == line.indent and is_long_enough and self._is(_ADORNMENT, under)

    def _simple_table(self, top: _Line) -> None:
        """Only the last column is read: a change of length in any other breaks the table."""
        column = self._text.rindex(" ", top.start, top.end) + 1 - top.start + top.indent
        while self._next < len(self._lines):
            line = self._peek()
            if not line.is_blank and line.indent < top.indent:
                return
            self._take()
            if self._is(_SIMPLE_BORDER, line) and self._peek().is_blank:
                return
            start = line.start + column - line.indent
            if line.start < start < line.end and self._text[start - 1] == " ":
                cell = [line.after(start)]
                while not self._peek().is_blank and self._peek().indent == column:
                    cell.append(self._take())
                self._paragraph(cell, Role.TABLE_CELL)

    def _skip_literal(self, indent: int) -> None:
        self._skip_deeper(indent)
        mark = self._text[self._peek().start : self._peek().start + 1]
        if mark in (">", "$", "%"):  # an unindented literal block starts each line with one mark
            while self._text.startswith(mark, self._peek().start):
                self._take()

    def _skip_deeper(self, indent: int) -> None:
        while self._next < len(self._lines) and (
            self._peek().is_blank or self._peek().indent > indent
        ):
            self._next += 1

    def _paragraph(self, lines: list[_Line], role: Role | None = None) -> None:
        self._flow.enter("paragraph", role)
        self._inline.feed(lines[0].start, lines[-1].end)
        self._flow.leave("paragraph")

    def _enter(self, body: _Body, role: Role | None = None, *, quoted: bool = False) -> None:
        self._bodies.append(body)
        self._flow.enter("body", role, quoted=quoted)

    def _peek(self) -> _Line:
        return self._lines[min(self._next, len(self._lines) - 1)]

    def _take(self) -> _Line:
        self._next += 1
        return self._lines[self._next - 1]

    def _match(self, pattern: re.Pattern[str], line: _Line) -> re.Match[str] | None:
        return pattern.match(self._text, line.start, line.end)

    def _is(self, pattern: re.Pattern[str], line: _Line) -> bool:
        return pattern.fullmatch(self._text, line.start, line.end) is not None
