"""Where English leaves articles out: headings, captions, cells and other fragments."""

import re

from anthe.prose import Prose, Role

_LONGEST_HEADING = 20  # words
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]]*(?:\s+(?![a-z\d])|\s*$)")
_FINAL_PUNCTUATION = re.compile(r"[.!?…:;,][\W\ufffc]*(?:\[\d+\]|(?<=[a-z]\.)\d+)?\s*$")
_REACH = 600  # characters


def is_heading(line: str) -> bool:
    """Whether a block of text is a short line without final punctuation."""
    return (
        len(line.split(maxsplit=_LONGEST_HEADING)) <= _LONGEST_HEADING
        and not has_final_punctuation(line)
        and not re.search(r"[a-z]{3}[.!?] +[A-Z]", line)
    )


def has_final_punctuation(line: str) -> bool:
    return _FINAL_PUNCTUATION.search(line, max(len(line) - 12, 0)) is not None


def may_omit_articles(prose: Prose, offset: int) -> bool:
    text = prose.text
    if prose.role is Role.BODY:
        return len(text) < _REACH and is_heading(text)
    if prose.role is Role.LIST_ITEM:
        rest = text[offset : offset + _REACH]
        is_sentence = len(rest) == _REACH or _SENTENCE_END.search(rest) or rest.rstrip()[-1] == ":"
        return not is_sentence
    return True
