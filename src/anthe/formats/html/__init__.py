"""HTML, and the templates that make it."""

from anthe.formats.flow import Flow
from anthe.formats.html.reader import HtmlReader
from anthe.formats.lookahead import with_line_feeds
from anthe.prose import Document


def read(source: str) -> Document:
    flow = Flow(source)
    reader = HtmlReader(flow, with_line_feeds(source))
    reader.feed(int(source.startswith("\ufeff")), len(source))
    reader.end_inline_code(len(source))
    return flow.document()
