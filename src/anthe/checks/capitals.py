"""The capital moves with the article, but a name keeps its own."""

import re
from collections.abc import Sequence
from functools import cached_property

from anthe.checks.lexicon import FUNCTION_WORDS, is_common_word, kind_of, words
from anthe.checks.suggestion import Casing, Change
from anthe.checks.words import past_openers, tokens_after, word_before, words_after
from anthe.gaps import opens_sentence
from anthe.prose import Prose
from anthe.settings import Settings

_AFTER_FULL_STOP = re.compile(
    r"(?:^|(?<!\b[A-Za-z])(?<!\betc)(?<!\bvs)(?<!\bcf)(?<!\bal)(?<!\bFig)(?<!\bEq)(?<!\.)"
    r"[.!?][\"'”’)\]]*\s)\s*[\"'“‘«(\[]*$"
)
_WORD_WITHIN_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
_DERIVED = re.compile(r".{3,}(?:[st]ion|ment|ness|ity|ing|[ae]nce|ism|logy|graphy|ed|ive|ous)s?")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:[-‐‑'’]|$)")
_BEGINS_NAMES = words(
    "new old great united royal national north south east west northern southern eastern western "
    "central middle far river saint holy grand"
)
_INSTITUTIONS = words(
    "university department ministry bank republic kingdom institute museum church house gulf bay "
    "isle statue tower council court academy"
)


class Capitals:
    """Tells names from common words, by the lexicon and by how the document itself writes them."""

    def __init__(
        self, blocks: Sequence[Prose], settings: Settings, *, restoring: bool = False
    ) -> None:
        self._blocks = blocks
        self._names = (*settings.names_with_the, *settings.names_without_article)
        self._restoring = restoring

    def casing(self, prose: Prose, change: Change) -> Casing:
        text = prose.text
        start = past_openers(text, change.word_start)
        token = next(tokens_after(text, start), None)
        word, end = (token[0], token.end()) if token else ("", start + 1)
        written = text[change.start : change.word_start].rstrip()
        if _is_shouted(text, change.start, written):
            return Casing(change.article.upper(), None, end)
        if written:
            capital = written[0].isupper()
            moves = capital and not change.article and self._takes_capital(text, start, word)
        else:
            # In 'press "Save" button', the capital inside the quotes is not the sentence's.
            leads = opens_sentence if start == change.start else _after_full_stop
            moves = leads(text, change.start) and self._owes_capital_to_place(text, start, word)
            capital = moves or self._needs_capital(text, change.start, word)
        article = change.article.capitalize() if capital else change.article
        letter = word[:1].swapcase()
        return Casing(article, (start, letter) if moves and len(letter) == 1 else None, end)

    def _needs_capital(self, text: str, offset: int, word: str) -> bool:
        """A writer who starts a sentence in lower case is left to it."""
        lower = word.islower() and word[0].isalpha() and not text.startswith(self._names, offset)
        return _after_full_stop(text, offset) and (self._restoring or not lower)

    def _takes_capital(self, text: str, start: int, word: str) -> bool:
        plain = _PLAIN_WORD.match(word)
        return bool(plain and plain[0].islower()) and not text.startswith(self._names, start)

    def _owes_capital_to_place(self, text: str, start: int, word: str) -> bool:
        plain = _PLAIN_WORD.match(word)
        first = plain[0].rstrip("-‐‑'’") if plain else ""
        if len(first) < 2 or not first.istitle() or text.startswith(self._names, start):
            return False
        if _begins_name(first.lower(), *words_after(text, start + len(word), 2)):
            return False
        if first.lower() in self._within_sentences:
            return True
        if first in self._within_sentences:
            return False
        return is_common_word(first) or (not kind_of(first) and bool(_DERIVED.fullmatch(first)))

    @cached_property
    def _within_sentences(self) -> set[str]:
        """The words as the document writes them where their place asks for no capital."""
        found: set[str] = set()
        for block in self._blocks:
            found.update(_WORD_WITHIN_SENTENCE.findall(block.text))
        return found


def _after_full_stop(text: str, offset: int) -> bool:
    return _AFTER_FULL_STOP.search(text, max(offset - 12, 0), offset) is not None


def _begins_name(word: str, second: str, third: str) -> bool:
    """Names: "White House", "University of Oslo". No name: "Main Python interpreter"."""
    if second == "of":
        return word in _INSTITUTIONS and third[:1].isupper()
    if not second.istitle() or len(second) < 2:
        return False
    is_common = is_common_word(second) and second.lower() not in FUNCTION_WORDS
    return is_common or word in _BEGINS_NAMES


def _is_shouted(text: str, offset: int, written: str) -> bool:
    if len(written) > 1 or written.islower():
        return written.isupper()
    around = [word_before(text, offset), *words_after(text, offset + len(written), 3)]
    return "".join(around).isupper() and sum(bool(kind_of(word)) for word in around) > 1
