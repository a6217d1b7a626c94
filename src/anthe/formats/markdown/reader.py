"""From the Markdown parser's events to prose."""

import re
from bisect import bisect_right
from contextlib import ExitStack
from html import unescape

from anthe.formats.flow import Flow
from anthe.formats.html.reader import HtmlReader
from anthe.formats.markdown.dialects import Kind, Patch, paint_over
from anthe.formats.markdown.parser import Event, parse
from anthe.formats.spoken import spoken_code, spoken_math
from anthe.prose import Document, Role

_CONTAINERS = {
    "Heading": Role.HEADING,
    "Item": Role.LIST_ITEM,
    "TableCell": Role.TABLE_CELL,
    "BlockQuote": None,
}
_INLINE = ("Emphasis", "Strong", "Link")
_LINKS_WITH_FREE_TEXT = (
    "Inline",
    "Reference",
    "ReferenceUnknown",
    {"WikiLink": {"has_pothole": True}},
)
_NOTE = re.compile(r"[> \t]*(?:\[!|\*\*|__|[*_]?[A-Z][a-zA-Z]+[*_]?:)")  # the writer's own words
_EVALUATED_CODE = re.compile(r"r \S")  # R Markdown shows its value


class MarkdownReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._text, self._patches = paint_over(source)
        self._flow = Flow(source)
        self._html = HtmlReader(self._flow, self._text, in_markdown=True)
        self._alt_texts: list[ExitStack] = []
        self._skipped: Event | None = None  # the start of what is being passed over

    def read(self) -> Document:
        for event in parse(self._text):
            if self._skipped:
                if event == self._skipped._replace(kind="End", details=event.details):
                    self._skipped = None
            elif event.kind == "Start":
                self._start(event)
            elif event.kind == "End":
                self._end(event)
            else:
                self._leaf(event)
        for start, end, kind, _ in self._patches:
            if kind is Kind.COMMENT:
                self._flow.comment(start, end, self._source[start:end])
        return self._flow.document()

    def _start(self, event: Event) -> None:
        flow, tag = self._flow, event.tag
        if tag == "Link" and event.details["link_type"] not in _LINKS_WITH_FREE_TEXT:
            self._label_link(event)
        elif tag in _INLINE:
            flow.open_markup(event.start, italic=tag == "Emphasis")
        elif tag == "Strikethrough":
            flow.opaque(event.start, event.end)
            self._skipped = event
        elif tag == "Image":
            self._image(event)
        else:
            self._start_block(event)

    def _start_block(self, event: Event) -> None:
        self._html.end_inline_code(event.start)
        self._flow.end_block()
        if event.tag in _CONTAINERS:
            is_quotation = event.tag == "BlockQuote" and not _NOTE.match(self._text, event.start)
            self._flow.enter(event.tag, _CONTAINERS[event.tag], quoted=is_quotation)
        elif event.tag in ("CodeBlock", "HtmlBlock"):
            self._skipped = event
        if event.tag == "HtmlBlock":
            self._html.feed(event.start, event.end)
            self._flow.end_block()

    def _end(self, event: Event) -> None:
        if event.tag in _INLINE:
            self._flow.close_markup()
        elif event.tag == "Image":
            self._html.end_inline_code(event.end)
            self._alt_texts.pop().close()
        else:
            self._html.end_inline_code(event.end)
            self._flow.leave(event.tag)

    def _label_link(self, link: Event) -> None:
        """A link whose text is also its target, so that an edit would break it."""
        is_address = link.details["link_type"] in ("Autolink", "Email")
        label = self._source[link.start : link.end].lstrip("[`*")
        self._flow.opaque(link.start, link.end, None if is_address else spoken_code(label))
        self._skipped = link

    def _image(self, image: Event) -> None:
        self._flow.widget(image.start, image.end)
        if image.details["link_type"] in _LINKS_WITH_FREE_TEXT:
            self._alt_texts.append(ExitStack())
            self._alt_texts[-1].enter_context(self._flow.aside(Role.CAPTION))
        else:
            self._skipped = image

    def _leaf(self, event: Event) -> None:
        flow, (kind, _, _, start, end) = self._flow, event
        if kind == "Text":
            self._plain_text(event)
        elif kind == "SoftBreak":
            flow.space(start, end)
        elif kind == "HardBreak":
            flow.line_break(start, end)
        elif kind == "Code":
            code = self._source[start:end].strip("`")
            flow.opaque(start, end, None if _EVALUATED_CODE.match(code) else spoken_code(code))
        elif kind in ("InlineMath", "DisplayMath"):
            flow.opaque(start, end, spoken_math(self._source[start:end].strip("$`")))
        elif kind == "InlineHtml":
            self._html.feed(start, end)
        elif kind == "Rule":
            flow.end_block()

    def _plain_text(self, event: Event) -> None:
        start, end = event.start, event.end
        if self._text[start:end] != event.details:  # an entity
            self._flow.stand_in(start, end, re.sub(r"\s", " ", unescape(self._source[start:end])))
            return
        index = bisect_right(self._patches, start, key=lambda patch: patch.end)
        while index < len(self._patches) and (patch := self._patches[index]).start < end:
            self._flow.words(start, max(patch.start, start))
            self._add_patch(patch)
            start, index = min(patch.end, end), index + 1
        self._flow.words(start, end)

    def _add_patch(self, patch: Patch) -> None:
        if patch.kind is Kind.NOUN:
            self._flow.opaque(patch.start, patch.end, patch.spoken)
        elif patch.kind is Kind.WIDGET:
            self._flow.widget(patch.start, patch.end)
