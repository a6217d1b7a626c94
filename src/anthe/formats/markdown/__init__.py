"""Markdown: CommonMark and GFM, with math, front matter and HTML inside."""

from anthe.formats.markdown.reader import MarkdownReader
from anthe.prose import Document


def read(source: str) -> Document:
    return MarkdownReader(source).read()
