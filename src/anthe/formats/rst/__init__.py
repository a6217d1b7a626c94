"""reStructuredText, with Sphinx's roles and directives."""

from dataclasses import replace

from anthe.formats.rst.reader import RstReader
from anthe.prose import Document


def read(source: str) -> Document:
    return replace(RstReader(source).read(), underlines_bind=True)
