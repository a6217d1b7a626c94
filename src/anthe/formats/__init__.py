"""One reader a format. Each says which spans of a source are prose, and loads on first use."""

from importlib import import_module
from pathlib import PurePath

from anthe.errors import AntheError
from anthe.prose import Document

FORMATS = ("txt", "md", "tex", "rst", "html", "docx")

# Each of these modules has `read(source) -> Document`. Word is bytes, and has no such reader.
_READERS = {
    "txt": "anthe.formats.text",
    "md": "anthe.formats.markdown",
    "tex": "anthe.formats.latex",
    "rst": "anthe.formats.rst",
    "html": "anthe.formats.html",
}
_SUFFIXES = {
    "txt": (".txt", ".text"),
    "md": (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"),
    "tex": (".tex", ".ltx", ".latex"),
    "rst": (".rst", ".rest"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
}


def format_of(path: str | PurePath) -> str | None:
    """The format that a file's extension names, or None."""
    suffix = PurePath(path).suffix.lower()
    return next((name for name, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def read(source: str, input_format: str) -> Document:
    """Find the prose in `source`, which may start with a byte-order mark."""
    if input_format not in _READERS:
        raise AntheError(
            f"cannot read text as {input_format!r}; the text formats are {', '.join(_READERS)}"
        )
    document: Document = import_module(_READERS[input_format]).read(source)
    return document
