"""Plain text, mail included: paragraphs, however they are wrapped, lists and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anthe.checks.lexicon import ARTICLES, FUNCTION_WORDS
from anthe.checks.roles import has_final_punctuation, is_heading
from anthe.formats.ignores import collect_ignores
from anthe.prose import Document, Prose, ProseBuilder, Role

_LINE = re.compile(r"(?:^\ufeff)?([^\r\n]*)(?:\r\n?|\n|$)")
_COMMENT = re.compile(r"\[anthe:[^\[\]]{1,200}\]")
_MARKER = re.compile(r"(?:[-*+•‣◦–]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)\s+(?=\S)")
_HEADER = re.compile(r"(?:Subject|From|To|Cc|Bcc|Date|Sent|Reply-To):\s")
_RULE = re.compile(r"[-=_*~#+]{3,}")
_LONGEST_SIGNATURE = 10  # lines
_OPAQUE = re.compile(
    r"""
      (?<!`)(?P<ticks>`{1,2})(?P<code>[^`'\s](?:[^`]{0,200}[^`\s])?)(?P=ticks)(?!`)
    | (?<![^\s"'“‘(\[<])
      (?: (?:[a-z][a-z+]{1,15}://|www\.|mailto:|(?:~|\.\.?)?/(?=[\w.])|[A-Z]:\\|\\\\)  # a URL, a path
        | [\w.+-]{1,64}@(?=\w)                                                       # an address
        | [\w.-]{1,64}[/\\](?=\S{0,200}\.[a-z]\w{0,4}\b)                             # docs/a.txt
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
    blanked = _COMMENT.sub(lambda match: " " * len(match[0]), source) if comments else source
    blocks = (
        _build(source, role, lines)
        for paragraph in _paragraphs(blanked)
        for role, lines in _blocks(paragraph)
    )
    return Document(source, tuple(filter(None, blocks)), collect_ignores(source, comments))


def _paragraphs(source: str) -> Iterator[list[_Line]]:
    lines = []
    for match in _LINE.finditer(source):
        indent = len(match[1]) - len(match[1].lstrip())
        lines.append(_Line(match.start(1) + indent, match[1].strip(), indent))
    skipped = {*_signatures(lines), *_fenced(lines)}
    for is_prose, run in groupby(lines, lambda line: line not in skipped and _is_prose(line)):
        if is_prose:
            yield list(run)


def _is_prose(line: _Line) -> bool:
    return bool(line.text) and not line.text.startswith(">") and not _RULE.fullmatch(line.text)


def _signatures(lines: Sequence[_Line]) -> Iterator[_Line]:
    """A signature is "--" and the few lines that end the mail. A "--" before more is a dash."""
    for index, line in enumerate(lines):
        if line.text == "--":
            rest = lines[index : index + 2 * _LONGEST_SIGNATURE]
            quote = next((i for i, own in enumerate(rest) if own.text.startswith(">")), None)
            blank = next((i for i, own in enumerate(rest) if not own.text), _LONGEST_SIGNATURE + 1)
            if index + len(rest) == len(lines) or (quote is not None and blank < quote):
                yield from rest[:quote]
            else:
                yield from rest[: blank if blank <= _LONGEST_SIGNATURE else 1]


def _fenced(lines: Sequence[_Line]) -> Iterator[_Line]:
    fences = [index for index, line in enumerate(lines) if re.fullmatch(r"```\w*", line.text)]
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        yield from lines[opening : closing + 1]


def _blocks(paragraph: Sequence[_Line]) -> Iterator[tuple[Role, list[_Line]]]:
    """Lines run on, except where a list item starts or ends and around a heading."""
    width = max(len(line.text) for line in paragraph)
    role, lines = Role.BODY, list[_Line]()
    item_indent = 0
    for line in paragraph:
        marker = _MARKER.match(line.text)
        if marker and not _may_start_item(lines, role, width):
            marker = None
        if lines and not marker and _runs_on(lines[-1], line, role, item_indent, width):
            lines.append(line)
            continue
        yield from _with_heading_apart(role, lines)
        role, item_indent = Role.LIST_ITEM if marker else Role.BODY, line.indent
        skip = marker.end() if marker else 0
        lines = [_Line(line.start + skip, line.text[skip:], line.indent)]
    yield from _with_heading_apart(role, lines)


def _may_start_item(lines: Sequence[_Line], role: Role, width: int) -> bool:
    """Wrapping can also bring a dash or "(b)" to the start of a line."""
    if not lines or role is Role.LIST_ITEM:
        return True
    last = lines[-1].text
    return last[-1] in ".!?:" or len(last) + 6 < width or (len(lines) == 1 and len(last) < 40)


def _runs_on(last: _Line, line: _Line, role: Role, item_indent: int, width: int) -> bool:
    if _HEADER.match(line.text) or (_HEADER.match(last.text) and not line.indent):
        return False
    if role is Role.LIST_ITEM and line.indent > item_indent:
        return True
    if has_final_punctuation(last.text):
        return role is Role.BODY or line.text[0].islower()
    return not _is_deliberate_break(last.text, line.text, width)


def _is_deliberate_break(last: str, line: str, width: int) -> bool:
    """Whether a line without final punctuation ends there, rather than being wrapped."""
    last_word, next_word = last.rsplit(maxsplit=1)[-1], line.split(maxsplit=1)[0]
    if last_word in FUNCTION_WORDS or not line.lstrip("\"'“‘(")[:1].isupper():
        return False
    if next_word.istitle() and next_word.lower() in ARTICLES | {"this", "it", "we"}:
        if next_word != "A" and len(last) < width:
            return True
    # Wrapping breaks a line only when the next word does not fit; allow for a ragged edge.
    return len(last) + len(next_word) + 10 < width and last_word.lower() not in ARTICLES


def _with_heading_apart(role: Role, lines: list[_Line]) -> Iterator[tuple[Role, list[_Line]]]:
    """A last line that starts after a full stop and ends without one is a heading of its own."""
    if len(lines) > 1 and lines[-2].text[-1] in ".!?" and is_heading(lines[-1].text):
        yield role, lines[:-1]
        lines = lines[-1:]
    if lines:
        is_lone = role is Role.BODY and len(lines) == 1 and is_heading(lines[0].text)
        yield Role.HEADING if is_lone else role, lines


def _build(source: str, role: Role, lines: Sequence[_Line]) -> Prose | None:
    builder = ProseBuilder(source, role)
    for index, line in enumerate(lines):
        if index:
            builder.stand_in(lines[index - 1].end, line.start, " ")
        position = line.start
        for match in _OPAQUE.finditer(line.text):
            builder.text(position, line.start + match.start())
            position = line.start + match.end()
            builder.opaque(line.start + match.start(), position, match["code"])
        builder.text(position, line.end)
    return builder.build()
