"""Word files. The checks see a source with one line a paragraph; edits come back as revisions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from anthe.alignment import least_edits
from anthe.finding import Finding
from anthe.formats.flow import Flow
from anthe.formats.word.comments import CommentWriter, read_comments
from anthe.formats.word.package import Package
from anthe.formats.word.paragraphs import LINE_BREAK, Paragraph, read_paragraphs
from anthe.formats.word.revisions import track_changes
from anthe.formats.word.runs import Signer
from anthe.formats.word.styles import Styles
from anthe.gaps import OPAQUE
from anthe.prose import Document

_OTHER_STORIES = ("footnotes", "endnotes", "header", "footer")
_STRETCH = re.compile(f"[{OPAQUE}{LINE_BREAK}]|[^{OPAQUE}{LINE_BREAK}]+")


class WordFile:
    """The body comes first in `source`, so there a line's number is its paragraph's.

    `with_source` and `with_comments` change the trees that were read: call one of them, once.
    """

    def __init__(self, data: bytes) -> None:
        self._package = package = Package(data)
        others = (part for story in _OTHER_STORIES for part in package.related(story))
        parts = list(dict.fromkeys([package.main, *others]))
        styles = Styles(package)
        self._paragraphs = [
            paragraph
            for part in parts
            for paragraph in read_paragraphs(part, package.tree(part), styles)
        ]
        self._comments = read_comments(package, parts)
        self.source = "".join(f"{paragraph.text}\n" for paragraph in self._paragraphs)

    def read(self, source: str, /) -> Document:
        """`source` is this file's, perhaps with other articles."""
        flow, start = Flow(source), 0
        for paragraph, line in self._lines(source):
            end = start + len(line)
            _add_paragraph(flow, paragraph, start, end)
            for comment in self._comments.get(paragraph.element, ()):
                # Word capitalises what is typed. `ignore` is read as the end of its line.
                text = comment.lower()
                flow.comment(end if "ignore" in text else start, end + 1, text)
            start = end + 1
        return flow.document()

    def locate(self, findings: Iterable[Finding]) -> list[Finding]:
        places = ((finding, self._paragraphs[finding.line - 1]) for finding in findings)
        return [replace(f, part=place.part, paragraph=place.number) for f, place in places]

    def with_source(self, source: str) -> bytes:
        """The file with the differences from its own source as tracked changes."""
        if source != self.source:
            signer = Signer(self._package.highest_id())
            for paragraph, line in self._lines(source):
                if edits := list(least_edits(paragraph.text, line)):
                    self._package.touch(paragraph.part)
                    for copy in (paragraph, *paragraph.copies):
                        track_changes(copy, edits, signer)
        return self._package.to_bytes()

    def with_comments(self, findings: Sequence[Finding]) -> bytes:
        if findings:
            writer = CommentWriter(self._package)
            in_order = sorted(findings, key=lambda finding: finding.start)
            for line, own in groupby(in_order, key=lambda finding: finding.line):
                writer.write(self._paragraphs[line - 1], list(own))
        return self._package.to_bytes()

    def _lines(self, source: str) -> Iterable[tuple[Paragraph, str]]:
        return zip(self._paragraphs, source.split("\n")[:-1], strict=True)


def _add_paragraph(flow: Flow, paragraph: Paragraph, start: int, end: int) -> None:
    spoken = (piece.spoken for piece in paragraph.pieces if piece.text == OPAQUE)
    flow.enter("paragraph", paragraph.style.role, quoted=paragraph.style.quoted)
    for stretch in _STRETCH.finditer(flow.source, start, end):
        if stretch[0] == LINE_BREAK:
            flow.line_break(*stretch.span())
        elif stretch[0] == OPAQUE:
            flow.opaque(*stretch.span(), next(spoken))
        else:
            flow.words(*stretch.span())
    flow.leave("paragraph")
