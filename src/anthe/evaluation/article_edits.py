"""The difference between two texts, counting only their articles."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from anthe.engines.thresholds import EditKind

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ARTICLES = {"a", "an", "the"}


class ArticleEdit(NamedTuple):
    word: int  # the index, among the source's other tokens, of the one that follows
    old: str  # in lower case; "" for none
    new: str

    @property
    def kind(self) -> EditKind:
        if not self.old:
            return EditKind.MISSING
        return EditKind.REPLACED if self.new else EditKind.UNNECESSARY


def words_and_articles(text: str) -> tuple[list[str], list[str]]:
    """The tokens that are not articles, and the articles before each."""
    words, articles = [], [""]
    for token in _TOKEN.findall(text.lower()):
        if token in _ARTICLES:
            articles[-1] = f"{articles[-1]} {token}".lstrip()
        else:
            words.append(token)
            articles.append("")
    return words, articles[:-1]


def article_edits(source: str, corrected: str) -> set[ArticleEdit]:
    """Changes of article before a word that both texts share, or that was swapped for one other."""
    old_words, old = words_and_articles(source)
    new_words, new = words_and_articles(corrected)
    if old_words == new_words:
        aligned = [(0, 0, len(old))]
    else:
        blocks = SequenceMatcher(None, old_words, new_words, autojunk=False).get_opcodes()
        aligned = [(i, j, i_end - i) for _, i, i_end, j, j_end in blocks if i_end - i == j_end - j]
    return {
        ArticleEdit(i + step, old[i + step], new[j + step])
        for i, j, length in aligned
        for step in range(length)
        if old[i + step] != new[j + step]
    }
