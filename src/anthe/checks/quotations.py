"""Someone else's words: the spans between quotation marks."""

import re
from collections.abc import Iterator

_MARK = re.compile(r"``|''|[\"“”„«»'‘’]")
_SINGLE = "'‘’"
_LONGEST = 1_000  # characters; marks further apart than this are taken for two stray ones
_SENTENCE_BREAK = re.compile(r"[.!?]\s")


def find_quotations(text: str) -> Iterator[tuple[int, int]]:
    """A mark counts only with its partner, so that a stray one quotes nothing."""
    opened: dict[bool, int] = {}  # for single and for double marks
    for mark in _MARK.finditer(text):
        single = mark[0] in _SINGLE
        before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
        if _may_open(before, after):
            if mark[0] not in "”’":
                opened[single] = mark.end()
        elif single in opened and not (single and after.isalnum()):
            start = opened.pop(single)
            if _is_one_quotation(text, start, mark):
                yield start, mark.start()


def _may_open(before: str, after: str) -> bool:
    return (before.isspace() or before in "([—–\"“'‘") and bool(after.strip().strip(".,;:!?)"))


def _is_one_quotation(text: str, start: int, closing: re.Match[str]) -> bool:
    end = closing.start()
    if end - start > _LONGEST:
        return False
    # Past a sentence's end, a mark that may be an apostrophe or an inch sign closes nothing.
    doubtful = text[end - 1].isalnum() if closing[0] in _SINGLE else text[end - 1].isdigit()
    return not (doubtful and _SENTENCE_BREAK.search(text, start, end))
