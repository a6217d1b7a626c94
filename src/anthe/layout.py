"""What the look of the source asks of an edit."""

import math
import re
from bisect import bisect_right

from anthe.gaps import opens_sentence
from anthe.lines import Lines
from anthe.prose import Document, Prose, Role

_REACH = 600  # characters
_LINK = re.compile(r"[\[`]|<[aA]\s|\\href|\\hyper")
_SENTENCE_END = re.compile(r"(?<![A-Z])[.!?:]+[\"'”’)]*(?=\s|$)|$")
_UNDERLINE = re.compile(r"[ \t]*([^\w\s]|_)\1+\s*")


def place_for_article(source: str, prose: Prose, offset: int) -> int:
    """In front of opening markup, but inside an emphasis that holds the whole sentence."""
    own = prose.source_span(offset, offset + 1)[0]
    markup = prose.anchors.get(offset, own)
    if markup == own or _LINK.search(source, markup, own) or not opens_sentence(prose.text, offset):
        return markup
    return own if _lasts_out_sentence(prose, offset) else markup


def sentence_end(text: str, offset: int) -> int:
    """Where the words of the sentence or run-in heading at `offset` end."""
    return next(_SENTENCE_END.finditer(text, offset, offset + _REACH)).start()


def _lasts_out_sentence(prose: Prose, offset: int) -> bool:
    """Whether the markup that opens at `offset` is still open at the sentence's last word."""
    end = sentence_end(prose.text, offset)
    segments, depth = prose.segments, 1
    for index in range(bisect_right(segments, offset, key=lambda s: s.start), len(segments)):
        previous, segment = segments[index - 1], segments[index]
        if segment.start >= end or not depth:
            break
        if segment.start in prose.anchors:
            depth += 1
        elif previous.source_end < segment.source_start and prose.text[previous.end - 1] != " ":
            depth -= 1  # closing markup is what the reader left out right after a word
    return depth > 0


def room_in_title(document: Document, lines: Lines, prose: Prose) -> float:
    """How much a block may grow. reStructuredText wants no title longer than its underline."""
    if prose.role is not Role.HEADING or not document.underlines_bind:
        return math.inf
    source = document.source
    start, below = lines.around(prose.segments[-1].source_end - 1)
    underline = _UNDERLINE.fullmatch(source, below, lines.around(below)[1])
    room = len(underline[0].rstrip()) - len(source[start:below].rstrip()) if underline else -1
    return room if room >= 0 else math.inf
