"""LaTeX, read by a small scanner that knows the common commands and the writer's own."""

from anthe.formats.latex.macros import Macros
from anthe.formats.latex.scanner import Scanner
from anthe.prose import Document


def read(source: str, macros: Macros | None = None) -> Document:
    """`macros` are those that the document's other files define."""
    return Scanner(source, macros.copy() if macros else Macros()).read()
