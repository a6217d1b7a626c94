"""What the readers of markup share: from a flow of words and marks to blocks of prose."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from anthe.formats.ignores import collect_ignores
from anthe.formats.text import CODE_OR_ADDRESS
from anthe.gaps import OPAQUE
from anthe.limits import check_nesting
from anthe.prose import Document, Prose, ProseBuilder, Role

_ODD_SPACE = re.compile(r"\A\s+|\s{2,}|[^\S ]|\s\Z")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"[.!?:;…][\"'”’)\]]*\Z")
_LAST_WORD = re.compile(r"\w*\Z")
_TAIL = 16  # characters of a block that are kept to look back at


class _Container(NamedTuple):
    name: str
    role: Role
    quoted: bool


@dataclass
class _Block:
    """A block in the making. A space or opening markup waits here until a word follows."""

    builder: ProseBuilder
    tail: str = ""
    space: tuple[int, int] | None = None
    markup: int | None = None
    italic: bool = False
    after_line_break: bool = False


class Flow:
    """Takes a source's pieces in order. Any run of white space reads as one space."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.muted = False  # while set, all text is left out
        self._containers = [_Container("", Role.BODY, quoted=False)]
        self._block = self._new_block()
        self._blocks: list[Prose] = []
        self._comments: list[tuple[int, int, str]] = []
        self._run = (0, 0)  # words not yet added, as a parser may hand over a URL in pieces

    @property
    def role(self) -> Role:
        return self._containers[-1].role

    @property
    def innermost(self) -> str:
        return self._containers[-1].name

    @property
    def last_word(self) -> str:
        """The word just added; empty after punctuation."""
        self._flush()
        found = _LAST_WORD.search(self._block.tail)
        return found[0] if found else ""

    @property
    def between_sentences(self) -> bool:
        self._flush()
        return not self._block.tail or _SENTENCE_END.search(self._block.tail) is not None

    def words(self, start: int, end: int) -> None:
        """Add running text. Line breaks, URLs and paths are found here."""
        if self.muted:
            return
        if start != self._run[1]:
            self._flush()
            self._run = start, start
        self._run = self._run[0], end

    def space(self, start: int, end: int) -> None:
        self._flush()
        if not self.muted:
            self._space(start, end)

    def drop_space(self) -> None:
        self._flush()
        self._block.space = None

    def line_break(self, start: int, end: int) -> None:
        """Add a forced line break: a space, or the end of the block if a capital follows."""
        self.space(start, end)
        self._block.after_line_break = self.last_word not in ("a", "an", "the", "An", "The")

    def stand_in(self, start: int, end: int, reads_as: str) -> None:
        self._flush()
        if reads_as.isspace():
            self.space(start, end)
        elif reads_as and not self.muted:
            self._builder_for(reads_as).stand_in(start, end, reads_as)

    def opaque(self, start: int, end: int, spoken: str | None = None) -> None:
        self._flush()
        if not self.muted:
            self._builder_for(OPAQUE).opaque(start, end, spoken)

    def widget(self, start: int, end: int) -> None:
        """Add an image or a template's tag, which counts as a word only inside a sentence."""
        if not self.between_sentences:
            self.opaque(start, end)

    def open_markup(self, start: int, *, italic: bool = False) -> None:
        self._flush()
        self._block.italic |= italic
        if self._block.markup is None and not self.muted:
            self._block.markup = start

    def close_markup(self) -> None:
        self._flush()
        self._block.markup, self._block.italic = None, False

    def comment(self, start: int, end: int, text: str) -> None:
        self._comments.append((start, end, text))

    def end_block(self) -> None:
        self._flush()
        prose = self._block.builder.build()
        if prose and _LETTER.search(prose.text):
            self._blocks.append(prose)
        self._block = self._new_block()

    def enter(self, name: str, role: Role | None = None, *, quoted: bool = False) -> None:
        """Open a list item, a quotation or the like. What it does not set, it inherits."""
        self.end_block()
        self._push(name, role, quoted)

    def leave(self, name: str) -> None:
        """Close the innermost container of that name, and any left open inside it."""
        self.end_block()
        for depth in range(len(self._containers) - 1, 0, -1):
            if self._containers[depth].name == name:
                del self._containers[depth:]
                self._block = self._new_block()
                return

    @contextmanager
    def aside(self, role: Role) -> Iterator[None]:
        """Interrupt the sentence for a footnote, a caption or alt text."""
        self._flush()
        interrupted = self._block, self._containers.copy()
        self._push("", role, quoted=False)
        yield
        self.end_block()
        self._block, self._containers = interrupted

    def document(self) -> Document:
        self.end_block()
        blocks = sorted(self._blocks, key=lambda prose: prose.segments[0].source_start)
        return Document(self.source, tuple(blocks), collect_ignores(self.source, self._comments))

    def _push(self, name: str, role: Role | None, quoted: bool) -> None:
        check_nesting(len(self._containers), "markup")
        outer = self._containers[-1]
        self._containers.append(_Container(name, role or outer.role, quoted or outer.quoted))
        self._block = self._new_block()

    def _new_block(self) -> _Block:
        _, role, quoted = self._containers[-1]
        return _Block(ProseBuilder(self.source, role, quoted=quoted))

    def _flush(self) -> None:
        (start, end), self._run = self._run, (0, 0)
        if start == end:
            return
        run = self.source[start:end]
        if self._block.italic and run in ("a", "A"):  # a variable, not an article
            self._builder_for(OPAQUE).opaque(start, end, run)
            return
        done = start
        for address in CODE_OR_ADDRESS.finditer(run):
            self._add_spaced(done, start + address.start())
            done = start + address.end()
            self._builder_for(OPAQUE).opaque(start + address.start(), done, address["code"])
        self._add_spaced(done, end)

    def _add_spaced(self, start: int, end: int) -> None:
        done = start
        for space in _ODD_SPACE.finditer(self.source[start:end]):
            self._add_text(done, start + space.start())
            done = start + space.end()
            self._space(start + space.start(), done)
        self._add_text(done, end)

    def _add_text(self, start: int, end: int) -> None:
        if start < end:
            self._builder_for(self.source[start:end]).text(start, end)

    def _space(self, start: int, end: int) -> None:
        block = self._block
        if block.tail and not block.space:
            block.space, block.markup = (start, end), None

    def _builder_for(self, piece: str) -> ProseBuilder:
        """The builder, once it has been given all that waited for this piece."""
        if self._block.after_line_break and piece[0].isupper():
            markup = self._block.markup
            self.end_block()
            self._block.markup = markup
        block = self._block
        if block.space:
            block.builder.stand_in(*block.space, " ")
        if block.markup is not None:
            block.builder.open_markup(block.markup)
        block.tail = (block.tail + (" " if block.space else "") + piece[-_TAIL:])[-_TAIL:]
        block.space = block.markup = None
        block.italic = block.after_line_break = False
        return block.builder
