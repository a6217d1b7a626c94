"""Plain text, mail included: paragraphs, however they are wrapped, lists and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anthe.checks.lexicon import FUNCTION_WORDS
from anthe.checks.roles import has_final_punctuation, is_heading
from anthe.formats.ignores import collect_ignores
from anthe.prose import Document, Prose, ProseBuilder, Role

_LINE = re.compile(r"(?:^\ufeff)?([^\r\n]*)(?:\r\n?|\n|$)")
_COMMENT = re.compile(r"\[[Aa]nthe:[^\[\]\r\n]{1,200}\]")
_BREAK = re.compile(rf"(?<!\s)[^\S\r\n]*+[\r\n]\s*|{_COMMENT.pattern}")
_MARKER = re.compile(r"(?:[-*+•‣◦–]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)\s+(?=\S)")
_HEADER = re.compile(r"(?:Subject|From|To|Cc|Bcc|Date|Sent|Reply-To):\s")
_NOT_PROSE = re.compile(r">|[-=_*~#+]{3,}$|$")  # quoted mail, a rule, a blank line
_FENCE = re.compile(r"```\w*")
_UNBREAKABLE = re.compile(r"\S{40}")
_SENTENCE_STARTERS = ("The", "This", "These", "It", "We", "In", "There")
_RAGGEDNESS = 10  # columns by which a line wrapped by hand may fall short
CODE_OR_ADDRESS = re.compile(
    r"""
      (?<!`)(?P<ticks>`{1,2})(?P<code>[^`\s](?:[^`]{0,200}[^`\s])?)(?P=ticks)(?!`)
    | (?<![^\s"'“‘(\[<\ufeff])
      (?: [a-z][a-z+]{1,15}://|www\.|mailto:                # a URL
        | (?:~|\.\.?)?/(?=[\w.])|[A-Z]:\\|\\\\              # a path
        | [\w.-]{1,64}[/\\](?=\S{0,200}\.[a-z]\w{0,4}\b)    # a relative path to a file
        | [\w.+-]{1,64}@(?=\w)                              # a mail address
      )[^\s<>"]*[^\s<>"'”’.,;:!?)\]]
    """,
    re.VERBOSE,
)


class _Line(NamedTuple):
    """A line without the white space around it."""

    start: int
    text: str
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read(source: str) -> Document:
    comments = [(*match.span(), match[0]) for match in _COMMENT.finditer(source)]
    text = _COMMENT.sub(lambda match: " " * len(match[0]), source)
    blocks = (
        _build(source, text, role, lines)
        for paragraph in _paragraphs(text)
        for role, lines in _Paragraph(paragraph).blocks()
    )
    return Document(source, tuple(filter(None, blocks)), collect_ignores(source, comments))


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    lines = []
    for match in _LINE.finditer(text):
        indent = len(match[1]) - len(match[1].lstrip())
        lines.append(_Line(match.start(1) + indent, match[1].strip(), indent))
    skipped = {*_signatures(text, lines), *_fenced(lines)}
    for is_other, run in groupby(lines, lambda x: x in skipped or bool(_NOT_PROSE.match(x.text))):
        if not is_other:
            yield list(run)


def _signatures(text: str, lines: Sequence[_Line]) -> Iterator[_Line]:
    """A signature runs from "-- " to the end of its mail. Before more text, "--" is a dash."""
    for index, line in enumerate(lines):
        if line.text == "--":
            longest = 40 if text.startswith("-- ", line.start) else 8
            rest = lines[index : index + longest + 2]
            ends = (i for i, own in enumerate(rest) if own.text.startswith((">", "From:")))
            signature = rest[: next(ends, None)]
            yield from signature if len(signature) < longest + 2 else [line]


def _fenced(lines: Sequence[_Line]) -> Iterator[_Line]:
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line.text)]
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        yield from lines[opening : closing + 1]


class _Paragraph:
    """Lines with no blank one between them. They run on, but for list items and headings."""

    def __init__(self, lines: Sequence[_Line]) -> None:
        self._lines = lines
        widths = (len(line.text) for line in lines if not _UNBREAKABLE.search(line.text))
        self._width = max(widths, default=0)
        self._has_list = sum(bool(_MARKER.match(line.text)) for line in lines) > 1

    def blocks(self) -> Iterator[tuple[Role, list[_Line]]]:
        role, block = Role.BODY, list[_Line]()
        for line in self._lines:
            marker = _MARKER.match(line.text)
            if marker and (not block or role is Role.LIST_ITEM or self._starts_list(block, line)):
                yield from _with_heading_apart(role, block)
                item = _Line(line.start + marker.end(), line.text[marker.end() :], line.indent)
                role, block = Role.LIST_ITEM, [item]
            elif block and self._runs_on(role, block, line):
                block.append(line)
            else:
                yield from _with_heading_apart(role, block)
                role, block = Role.BODY, [line]
        if len(block) > 1 and self._spare(*block[-2:]) < 0:
            yield role, block  # a wrapped paragraph that lacks only its last full stop
        else:
            yield from _with_heading_apart(role, block)

    def _spare(self, last: _Line, line: _Line) -> int:
        """The columns left, had the first word of `line` stayed on `last`. Wrapping leaves none."""
        return self._width - len(last.text) - 1 - len(line.text.split(maxsplit=1)[0])

    def _starts_list(self, block: Sequence[_Line], line: _Line) -> bool:
        """Wrapping can also bring a dash or "(b)" to the start of a line."""
        is_introduction = self._has_list and len(block) == 1 and line.text[0] != "("
        return is_introduction or block[-1].text[-1] in ".!?:" or self._spare(block[-1], line) >= 0

    def _runs_on(self, role: Role, block: Sequence[_Line], line: _Line) -> bool:
        last = block[-1]
        if _HEADER.match(line.text) or (_HEADER.match(last.text) and not line.indent):
            return False
        if role is Role.LIST_ITEM and line.indent > block[0].indent:
            return True
        if not line.text.lstrip("\"'“‘(")[:1].isupper():
            return True
        if has_final_punctuation(last.text):
            return role is Role.BODY or last.text[-1] in ",;"
        if last.text.rsplit(maxsplit=1)[-1] in FUNCTION_WORDS:
            return True
        starts_sentence = line.text.split(maxsplit=1)[0] in _SENTENCE_STARTERS
        return self._spare(last, line) < (0 if starts_sentence else _RAGGEDNESS)


def _with_heading_apart(role: Role, block: list[_Line]) -> Iterator[tuple[Role, list[_Line]]]:
    if len(block) > 1 and block[-2].text[-1] in ".!?" and is_heading(block[-1].text):
        yield role, block[:-1]
        block = block[-1:]
    if block:
        is_lone = role is Role.BODY and len(block) == 1 and is_heading(block[0].text)
        yield Role.HEADING if is_lone else role, block


def _build(source: str, text: str, role: Role, lines: Sequence[_Line]) -> Prose | None:
    """`text` is the source with its ignore comments blanked."""
    builder = ProseBuilder(source, role)
    position, end = lines[0].start, lines[-1].end
    for match in CODE_OR_ADDRESS.finditer(text, position, end):
        _add_lines(builder, position, match.start())
        builder.opaque(*match.span(), match["code"])
        position = match.end()
    _add_lines(builder, position, end)
    return builder.build()


def _add_lines(builder: ProseBuilder, start: int, end: int) -> None:
    for match in _BREAK.finditer(builder.source, start, end):
        builder.text(start, match.start())
        builder.stand_in(*match.span(), " ")
        start = match.end()
    builder.text(start, end)
