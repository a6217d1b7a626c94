"""What no engine may suggest, because the result would not be English or the fault is elsewhere."""

from anthe.checks.letter_a import is_article
from anthe.checks.lexicon import ALSO_NOUNS, AUXILIARIES, POSSESSIVES, PRONOUNS, words
from anthe.checks.noun_phrases import NounPhrase, may_continue_phrase, noun_phrase
from anthe.checks.usage import LABELS
from anthe.checks.words import past_openers, touches_article, word_before, words_after, words_before
from anthe.gaps import OPAQUE, Article, Gap

_DETERMINERS = POSSESSIVES | words("this these those each every some any another no")
_NO_ARTICLE_BEFORE = _DETERMINERS | PRONOUNS | AUXILIARIES - ALSO_NOUNS
_NO_ARTICLE_AFTER = words("my your his our their every")
_NUMBERS = words("two three four five six seven eight nine ten twelve fifteen twenty thirty fifty")
_PLURAL_MARKERS = _NUMBERS | words("many several few these those various numerous multiple")
_PLURAL_BEFORE_OF = _PLURAL_MARKERS | words(
    "one each both number numbers lot lots couple variety hundreds thousands millions dozens"
)
_COUNTS_AS_ONE = _NUMBERS | words("few many dozen hundred thousand million billion couple")
_BEFORE_SUBJECT = words("that because if when although while")


def permitted_choices(text: str, gap: Gap, choices: tuple[Article, ...]) -> tuple[Article, ...]:
    start = past_openers(text, gap.word_start)
    word, following = words_after(text, start, 2)
    if word == OPAQUE and not may_continue_phrase(following):
        return ()  # the engine cannot see what the code or the formula is
    if gap.written is Article.A and not is_article(text, gap.start, _article_end(text, gap)):
        return ()
    if gap.written is Article.NONE and not _has_room(text, gap.start, word):
        return ()
    number = _Number(text, gap, noun_phrase(text, start))
    return tuple(choice for choice in choices if not number.forbids(choice))


def _article_end(text: str, gap: Gap) -> int:
    return gap.start + len(text[gap.start : gap.word_start].rstrip())


def _has_room(text: str, offset: int, word: str) -> bool:
    is_acronym = len(word) > 1 and word.isupper()  # "US", "IT"
    return (
        not touches_article(text, offset)
        and (is_acronym or word.lower() not in _NO_ARTICLE_BEFORE)
        and word_before(text, offset).lower() not in _NO_ARTICLE_AFTER
    )


class _Number:
    """The signs of singular and plural around a gap. A wrong number is not ours to mend."""

    def __init__(self, text: str, gap: Gap, phrase: NounPhrase | None) -> None:
        self._written = gap.written
        self._phrase = phrase
        self._earlier, self._before = (word.lower() for word in words_before(text, gap.start, 2))
        is_subject = not self._before.isalnum() or self._before in _BEFORE_SUBJECT
        self._verb = words_after(text, phrase.end, 1)[0] if phrase and is_subject else ""

    def forbids(self, choice: Article) -> bool:
        if choice is Article.NONE:  # "a results is"
            is_singular_verb = self._verb in ("is", "was", "has")
            return self._written is Article.A and self._is_plural() and is_singular_verb
        if not self._written and self._follows_plural_marker():  # "many student"
            return choice is Article.A or (self._phrase is not None and self._phrase.is_singular)
        if choice is Article.THE or self._counts_as_one():
            return False
        return self._is_plural() or (not self._written and self._should_be_plural())

    def _is_plural(self) -> bool:
        return self._phrase is not None and self._phrase.is_plural

    def _follows_plural_marker(self) -> bool:
        """In "by step two model is ready", the number belongs to the word before it."""
        is_label = self._before in _NUMBERS and self._earlier in LABELS
        return self._before in _PLURAL_MARKERS and not is_label

    def _counts_as_one(self) -> bool:
        """As in "a few days" and "a further 20 miles"."""
        own = self._phrase.words if self._phrase else ()
        return any(word.lower() in _COUNTS_AS_ONE or word[0].isdigit() for word in own)

    def _should_be_plural(self) -> bool:
        """As in "lots of student" and "student are"."""
        is_counted = self._before == "of" and self._earlier in _PLURAL_BEFORE_OF
        return is_counted or self._verb in ("are", "were")
