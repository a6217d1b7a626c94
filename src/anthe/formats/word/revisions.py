"""Writing changes as tracked deletions and insertions."""

from collections.abc import Sequence
from copy import deepcopy

from anthe.edits import Edit
from anthe.formats.word.elements import (
    Element,
    child,
    has_ancestor,
    is_on,
    make,
    parent,
    qualified,
    set_text,
)
from anthe.formats.word.paragraphs import Kind, Paragraph, Piece
from anthe.formats.word.runs import CutParagraph, Signer
from anthe.gaps import opens_sentence
from anthe.layout import sentence_end

_EMPHASES = ("rStyle", "b", "i", "u", "smallCaps", "highlight", "vertAlign", "color")
_PAST_REVISIONS = ("rPrChange", "ins", "del", "moveFrom", "moveTo")


def track_changes(paragraph: Paragraph, changes: Sequence[Edit], signer: Signer) -> None:
    offsets = [offset for change in changes for offset in (change.start, change.end)]
    cut = CutParagraph(paragraph, offsets, signer)
    texts = [piece for piece in cut.pieces if piece.kind is Kind.TEXT]
    typical = sorted(texts, key=lambda piece: len(piece.text))[-1:]
    whole = "".join(piece.text for piece in cut.pieces)
    deletions: dict[int, Element] = {}
    for start, end, text in reversed(changes):
        # A tab or a line break stays, even where the article before it goes.
        removed = [piece for piece in cut.between(start, end) if piece.kind is Kind.TEXT]
        for piece in removed:
            deletions[start] = _delete(cut.own_run(piece.first), signer)
        if not text:
            continue
        if removed:
            cut.place_after(deletions[start], _insertion(paragraph, text, removed[0], signer))
            continue
        model = _plainest(_sentence_from(cut, whole, start) or cut.beside(start) + typical)
        insertion = _insertion(paragraph, text, model, signer)
        cut.place_at(start, insertion)
        if start in deletions and insertion.getnext() is deletions[start]:
            deletions[start].addnext(insertion)  # "C" out, then "The " and "c" in, side by side


def _delete(run: Element, signer: Signer) -> Element:
    deletion = signer.make(run, "del")
    run.addprevious(deletion)
    deletion.append(run)
    for node in run.iterchildren("{*}t"):
        node.tag = qualified(node, "delText")
        set_text(node, node.text or "")
    return deletion


def _insertion(paragraph: Paragraph, text: str, model: Piece | None, signer: Signer) -> Element:
    like = paragraph.element
    insertion, run, node = signer.make(like, "ins"), make(like, "r"), make(like, "t")
    if model and (properties := child(parent(model.first), "rPr")) is not None:
        run.append(deepcopy(properties))
        for revision in list(run.iter(*(f"{{*}}{tag}" for tag in _PAST_REVISIONS))):
            parent(revision).remove(revision)
    set_text(node, text)
    run.append(node)
    insertion.append(run)
    return insertion


def _sentence_from(cut: CutParagraph, text: str, start: int) -> list[Piece]:
    """The text, links aside, of a sentence that opens at `start`. If all is bold, so is "The"."""
    pieces = cut.between(start, sentence_end(text, start)) if opens_sentence(text, start) else []
    return [
        piece
        for piece in pieces
        if piece.kind is Kind.TEXT and not has_ancestor(piece.first, "hyperlink")
    ]


def _plainest(pieces: list[Piece]) -> Piece | None:
    """A new article looks like the text round it, not like the bold word or link it precedes."""

    def emphasis(piece: Piece) -> int:
        return sum(is_on(child(parent(piece.first), "rPr", tag)) for tag in _EMPHASES)

    return min((piece for piece in pieces if piece.kind is Kind.TEXT), key=emphasis, default=None)
