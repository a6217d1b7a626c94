"""Word's comments: reading those that steer anthe, and writing findings as new ones."""

from collections.abc import Sequence

from lxml import etree

from anthe.finding import Finding
from anthe.formats.word.elements import (
    Element,
    ancestors,
    attribute,
    make,
    name,
    qualified,
    set_text,
    tags,
)
from anthe.formats.word.package import Package
from anthe.formats.word.paragraphs import Paragraph
from anthe.formats.word.runs import AUTHOR, CutParagraph, Signer
from anthe.gaps import OPAQUE

_PLACES = {
    "hdr": "In a header",
    "ftr": "In a footer",
    "footnotes": "In a footnote",
    "endnotes": "In an endnote",
}


def read_comments(package: Package, parts: Sequence[str]) -> dict[Element, list[str]]:
    """The texts of the comments that end in each paragraph."""
    texts = {
        attribute(comment, "id"): "".join(node.text or "" for node in comment.iter(*tags("t")))
        for part in package.related("comments")
        for comment in package.tree(part).iter(*tags("comment"))
    }
    found: dict[Element, list[str]] = {}
    for part in parts:
        for reference in package.tree(part).iter(*tags("commentReference")):
            if (paragraph := next(ancestors(reference, "p"), None)) is not None:
                found.setdefault(paragraph, []).append(texts.get(attribute(reference, "id"), ""))
    return found


class CommentWriter:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._body = package.tree(package.main)
        marks = self._body.iter(*tags("footnoteReference", "endnoteReference"))
        self._note_marks = {(name(mark), attribute(mark, "id")): mark for mark in marks}
        self._signer = Signer(package.highest_id())
        part = next(iter(package.related("comments")), None) or self._add_part()
        self._comments = package.tree(part)
        package.touch(part)
        package.touch(package.main)

    def write(self, paragraph: Paragraph, findings: Sequence[Finding]) -> None:
        """Comment on the findings of one paragraph, which are in order."""
        if stand_in := self._stand_in(paragraph):
            place, host = stand_in
            for finding in findings:
                host.append(self._reference(self._add(f"{place}: {_wording(finding)}")))
            return
        spans = [(f.column - 1, f.column - 1 + f.end - f.start) for f in findings]
        cut = CutParagraph(paragraph, [offset for span in spans for offset in span], self._signer)
        numbers = [self._add(_wording(finding)) for finding in findings]
        for (start, end), number in reversed(list(zip(spans, numbers, strict=True))):
            closing = make(self._comments, "commentRangeEnd", id=number)
            cut.place_at(end, closing)
            closing.addnext(self._reference(number))
            cut.place_at(start, make(self._comments, "commentRangeStart", id=number))

    def _stand_in(self, paragraph: Paragraph) -> tuple[str, Element] | None:
        """Where a paragraph outside the running text is, and the body's paragraph nearest to it.

        Word allows no comment in a header or a text box, and LibreOffice does not open a file
        that has one in a footnote.
        """
        anchor = paragraph.element
        place = _PLACES.get(name(self._package.tree(paragraph.part)), "In a text box")
        if (note := next(ancestors(anchor, "footnote", "endnote"), None)) is not None:
            anchor = self._note_marks.get((f"{name(note)}Reference", attribute(note, "id")), anchor)
        if anchor.getroottree().getroot() is not self._body:
            return place, next(self._body.iter(*tags("p")), anchor)
        hosts = list(anchor.iterancestors(*tags("p")))
        return (place, hosts[-1]) if hosts else None

    def _add(self, text: str) -> str:
        comment = self._signer.make(self._comments, "comment")
        comment.set(qualified(comment, "initials"), AUTHOR[0])
        self._comments.append(comment)
        node = comment
        for tag in ("p", "r", "t"):
            node = etree.SubElement(node, qualified(comment, tag))
        set_text(node, text)
        return attribute(comment, "id")

    def _reference(self, number: str) -> Element:
        run = make(self._comments, "r")
        run.append(make(run, "commentReference", id=number))
        return run

    def _add_part(self) -> str:
        prefixes = {"w": etree.QName(self._body).namespace}
        root = etree.Element(qualified(self._body, "comments"), nsmap=prefixes)
        return self._package.add_part("comments", root)


def _wording(finding: Finding) -> str:
    original, *choices = (
        f"“{' '.join(text.replace(OPAQUE, '…').split())}”"
        for text in (finding.original, *finding.replacements)
    )
    return f"{original} → {' or '.join(choices)}. {finding.message}"
