"""Sentence boundaries."""

import re

# sentencex keeps all that stands between two quotes or brackets in one sentence, so a stray one
# would swallow the text up to the next.
_PAIRED_MARKS = re.compile(r"[\"“”«»()\[\]]|(?<!\w)['‘’]|['‘’](?!\w)")
_CLOSING = re.compile(r"[\"”»)\]'’]*\s+")
_CHUNK = 20_000  # characters a call, which bounds the splitter's time and memory


def _starts(text: str, offset: int) -> list[int]:
    from sentencex import get_sentence_boundaries

    chunk = _PAIRED_MARKS.sub(" ", text[offset : offset + _CHUNK])
    starts = []
    for sentence in get_sentence_boundaries("en", chunk.encode(errors="replace").decode())[:-1]:
        end = offset + sentence["start_index"] + len(sentence["text"].rstrip())
        if sentence["text"].strip() and (closing := _CLOSING.match(text, end)):
            starts.append(closing.end())
    return starts


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence. They tile the text: a sentence owns the space after it."""
    starts, offset = [0], 0
    while offset < len(text):
        found = [start for start in _starts(text, offset) if start < len(text)]
        starts += found
        if offset + _CHUNK >= len(text):
            break
        offset = found[-1] if found else offset + _CHUNK
    return list(zip(starts, [*starts[1:], len(text)], strict=True)) if text else []
