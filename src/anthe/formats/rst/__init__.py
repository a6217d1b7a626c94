"""reStructuredText, with Sphinx's roles and directives."""

from anthe.formats.rst.reader import RstReader
from anthe.prose import Document


def read(source: str) -> Document:
    return RstReader(source).read()
