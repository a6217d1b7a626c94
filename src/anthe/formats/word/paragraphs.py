"""The paragraphs of a part as they read with every tracked change accepted."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from anthe.formats.spoken import spoken_code, spoken_math
from anthe.formats.word.elements import (
    Element,
    ancestors,
    attribute,
    child,
    has_ancestor,
    is_on,
    name,
    parent,
    split_text,
    tags,
)
from anthe.formats.word.fields import Field, find_fields, is_link
from anthe.formats.word.styles import ParagraphStyle, Styles
from anthe.gaps import OPAQUE
from anthe.prose import Role

LINE_BREAK = "\v"  # as Word itself writes one in plain text

_SIGNS = {"tab": "\t", "ptab": "\t", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "\u2011"}
_WRAPPERS = {"ins", "moveTo", "hyperlink", "smartTag", "customXml", "dir", "bdo", "sdtContent"}
_FILLED_IN_BY_WORD = {
    *("showingPlcHdr", "dataBinding", "date", "dropDownList", "comboBox", "checkbox"),
    *("citation", "bibliography", "equation", "picture"),
}
_SHOWN_AS_SPACE = re.compile("[\n\r\x85\u2028\u2029\ufffc]")


class Kind(Enum):
    TEXT = auto()  # the one kind that may be edited
    SIGN = auto()  # a tab, a line break, an emoji; or, with no text, where a link field opens
    CODE = auto()
    OBJECT = auto()  # math, a field, a picture


class Piece(NamedTuple):
    """A stretch of a paragraph's text, and the first and the last node that it comes from."""

    kind: Kind
    text: str
    first: Element
    last: Element
    spoken: str | None = None


@dataclass
class Paragraph:
    part: str
    number: int
    element: Element
    style: ParagraphStyle
    pieces: list[Piece]
    copies: list["Paragraph"] = field(default_factory=list)  # of a text box, for older programs

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def read_paragraphs(part: str, root: Element, styles: Styles) -> list[Paragraph]:
    reader = _Reader(styles, find_fields(root))
    paragraphs: list[Paragraph] = []
    originals: dict[tuple[Element, str], deque[Paragraph]] = defaultdict(deque)
    for element in root.iter(*tags("p")):
        paragraph = Paragraph(part, len(paragraphs) + 1, element, *reader.read(element))
        branches = list(ancestors(element, "Choice", "Fallback"))
        if not branches:
            paragraphs.append(paragraph)
            continue
        twins = originals[parent(branches[-1]), paragraph.text]
        if all(map(_is_first_choice, branches)):
            paragraphs.append(paragraph)
            twins.append(paragraph)
        elif twins:
            twins[0].copies.append(paragraph)
            twins.rotate(-1)
    return paragraphs


def _is_first_choice(branch: Element) -> bool:
    return branch is child(parent(branch), "Choice")


class _Reader:
    def __init__(self, styles: Styles, fields: dict[Element, Field]) -> None:
        self._styles = styles
        self._fields = fields
        self._pieces: list[Piece] = []
        self._carried: dict[Element, list[Piece]] = {}

    def read(self, paragraph: Element) -> tuple[ParagraphStyle, list[Piece]]:
        style = self._styles.of_paragraph(paragraph)
        self._pieces = self._carried.pop(paragraph, [])
        if style.is_prose and not _is_out_of_reach(paragraph):
            self._read_children(paragraph)
        if (following := _joined_to(paragraph)) is not None:
            self._carried[following] = self._pieces
            return style, []
        if style.role is Role.BODY and has_ancestor(paragraph, "tc"):
            style = style._replace(role=Role.TABLE_CELL)
        return style, _with_variables_opaque(self._pieces)

    def _read_children(self, container: Element) -> None:
        for element in container:
            match name(element):
                case "r" if not self._styles.is_hidden(element):
                    self._read_run(element)
                case "oMath" | "oMathPara":
                    self._add_object(element, element, _spoken_math(element))
                case "sdt" if _is_filled_in(element):
                    self._add_object(element, element, spoken_code(_text_within(element)))
                case "fldSimple" if not is_link(attribute(element, "instr")):
                    if result := _text_within(element):
                        self._add_object(element, element, spoken_code(result))
                case other if other in _WRAPPERS or other in ("sdt", "fldSimple"):
                    self._read_children(element)

    def _read_run(self, run: Element) -> None:
        is_code = self._styles.is_code(run)
        if is_code and not any(node in self._fields for node in run):
            _set_edge_spaces_apart(run)
        for node in run:
            tag = name(node)
            if node in self._fields:
                self._read_field(node, self._fields[node])
            elif tag == "t" and node.text:
                text = _SHOWN_AS_SPACE.sub(" ", node.text)
                if is_code and not text.isspace():
                    self._add_code(node, text)
                else:
                    self._pieces.append(Piece(Kind.TEXT, text, node, node))
            elif sign := _SIGNS.get(tag) or _emoji(node):
                self._pieces.append(Piece(Kind.SIGN, sign, node, node))
            elif tag in ("sym", "object", "ruby") or child(node, "inline") is not None:
                self._add_object(node, node, None)

    def _read_field(self, node: Element, owner: Field) -> None:
        if node is not owner.nodes[0]:
            return
        if owner.is_link:
            self._pieces.append(Piece(Kind.SIGN, "", node, node))
        elif result := owner.result:
            self._add_object(node, owner.nodes[-1], spoken_code(result))

    def _add_object(self, first: Element, last: Element, spoken: str | None) -> None:
        self._pieces.append(Piece(Kind.OBJECT, OPAQUE, first, last, spoken))

    def _add_code(self, node: Element, code: str) -> None:
        """Runs of code in a row are one token, with the spaces between them."""
        for index in reversed(range(len(self._pieces))):
            piece = self._pieces[index]
            if piece.kind is Kind.CODE:
                self._pieces[index:] = [piece._replace(last=node)]
                return
            if not (piece.text.isspace() and self._styles.is_code(parent(piece.first))):
                break
        self._pieces.append(Piece(Kind.CODE, OPAQUE, node, node, spoken_code(code)))


def _set_edge_spaces_apart(run: Element) -> None:
    """A space that was selected along with code still parts it from the next word."""
    for node in run.findall("{*}t"):
        text = node.text or ""
        if text.strip() and text != text.strip():
            split_text(node, [len(text) - len(text.lstrip()), len(text.rstrip())])


def _with_variables_opaque(pieces: list[Piece]) -> list[Piece]:
    """An "a" that alone is italic or raised is a variable or a note's mark, and no article."""

    def is_set_off(piece: Piece) -> bool:
        properties = child(parent(piece.first), "rPr")
        return is_on(child(properties, "i")) or is_on(child(properties, "vertAlign"))

    for index, piece in enumerate(pieces):
        if piece.kind is Kind.TEXT and piece.text == "a" and is_set_off(piece):
            neighbours = pieces[max(index - 1, 0) : index] + pieces[index + 1 : index + 2]
            if not any(map(is_set_off, neighbours)):
                pieces[index] = piece._replace(kind=Kind.OBJECT, text=OPAQUE, spoken="A")
    return pieces


def _spoken_math(formula: Element) -> str | None:
    """A fraction, a root or a sum is not read from its first letter."""
    first = next(formula.iter("{*}t"), None)
    if first is None or has_ancestor(first, "f", "rad", "nary"):
        return None
    return spoken_math(first.text or "")


def _text_within(element: Element) -> str:
    return "".join(node.text or "" for node in element.iter("{*}t"))


def _emoji(node: Element) -> str:
    """Word stores an emoji as a choice between a font's symbol and plain text."""
    text = child(node, "Fallback", "t")
    return "" if text is None else _SHOWN_AS_SPACE.sub(" ", text.text or "")


def _is_filled_in(control: Element) -> bool:
    """Whether a content control holds something other than text that the writer may edit."""
    return any(
        name(setting) in _FILLED_IN_BY_WORD or "ontentLocked" in attribute(setting)
        for setting in control.iterfind("{*}sdtPr/*")
    )


def _is_out_of_reach(paragraph: Element) -> bool:
    return any(
        name(outer) != "sdt" or _is_filled_in(outer)
        for outer in ancestors(paragraph, "sdt", "del", "moveFrom")
    )


def _joined_to(paragraph: Element) -> Element | None:
    """The next paragraph, if the mark between the two is deleted."""
    mark = child(paragraph, "pPr", "rPr")
    if child(mark, "del") is None and child(mark, "moveFrom") is None:
        return None
    following = next(paragraph.itersiblings(*tags("p", "tbl", "sdt")), None)
    return following if following is not None and name(following) == "p" else None
