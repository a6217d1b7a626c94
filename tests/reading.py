"""Helpers for the tests and fuzzers of readers."""

from itertools import pairwise

from anthe import formats
from anthe.gaps import OPAQUE

MARKUP_FORMATS = ("md", "rst", "html", "tex")


def shown(prose):
    """A block's text, with each opaque token as its spoken form between ‹ and ›."""
    letters = enumerate(prose.text)
    return "".join(f"‹{prose.spoken.get(i, '')}›" if c == OPAQUE else c for i, c in letters)


def prose_of(source, input_format):
    """The blocks of a source, joined by " ¶ "."""
    document = formats.read(source, input_format)
    assert_exact_map(document)
    return " ¶ ".join(shown(prose) for prose in document.blocks)


def roles_of(source, input_format):
    return [prose.role.value for prose in formats.read(source, input_format).blocks]


def assert_exact_map(document):
    """Segments tile each block, follow the source's order and, if verbatim, equal it."""
    source, editable = document.source, []
    for prose in document.blocks:
        assert "\n" not in prose.text and "\r" not in prose.text
        offset = position = 0
        for start, end, source_start, source_end, verbatim in prose.segments:
            assert offset == start < end
            assert position <= source_start <= source_end <= len(source)
            if verbatim:
                assert prose.text[start:end] == source[source_start:source_end]
                editable.append((source_start, source_end))
            if start in prose.anchors:
                assert position <= prose.anchors[start] <= source_start
            offset, position = end, source_end
        assert offset == len(prose.text)
        assert all(prose.text[offset] == OPAQUE for offset in prose.spoken)
    editable.sort()
    assert all(one[1] <= other[0] for one, other in pairwise(editable))
