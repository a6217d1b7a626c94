"""What no engine may suggest, because the result would not be English or the fault is elsewhere."""

from anthe.checks.letter_a import is_article
from anthe.checks.lexicon import AUXILIARIES, POSSESSIVES, PRONOUNS, Kind, kind_of, words
from anthe.checks.noun_phrases import NounPhrase, may_continue_phrase, noun_phrase
from anthe.checks.words import past_openers, touches_article, words_after, words_before
from anthe.gaps import OPAQUE, Article, Gap

_DETERMINERS = POSSESSIVES | words("this these those each every some any another no")
_NO_ARTICLE_BEFORE = _DETERMINERS | (PRONOUNS - {"us"}) | (AUXILIARIES - words("will can being"))
_NO_ARTICLE_AFTER = words("my your our their every")
_PLURAL_MARKERS = words(
    "many several few both these those various numerous multiple two three four five six seven "
    "eight nine ten"
)
_PLURAL_BEFORE_OF = _PLURAL_MARKERS | words(
    "one each number numbers lot lots couple variety hundreds thousands millions billions dozens"
)
_COUNTS_AS_ONE = words("few dozen hundred thousand million billion couple many")
_NUMBERS = words("two three four five six seven eight nine ten twelve fifteen twenty thirty fifty")


def permitted_choices(text: str, gap: Gap, choices: tuple[Article, ...]) -> tuple[Article, ...]:
    start = past_openers(text, gap.word_start)
    word, following = words_after(text, start, 2)
    if word == OPAQUE and not may_continue_phrase(following):
        return ()  # the engine cannot see what the code or the formula is
    if gap.written is Article.A and not is_article(text, gap.start, _article_end(text, gap)):
        return ()
    if gap.written is Article.NONE and not _has_room(text, gap.start, word):
        return ()
    phrase = noun_phrase(text, start)
    return tuple(choice for choice in choices if not _is_number_fault(text, gap, phrase, choice))


def _article_end(text: str, gap: Gap) -> int:
    return gap.start + len(text[gap.start : gap.word_start].rstrip())


def _has_room(text: str, offset: int, word: str) -> bool:
    (before,) = words_before(text, offset, 1)
    is_acronym = len(word) > 1 and word.isupper()
    return (
        not touches_article(text, offset)
        and (is_acronym or word.lower() not in _NO_ARTICLE_BEFORE)
        and before.lower() not in _NO_ARTICLE_AFTER
    )


def _is_number_fault(text: str, gap: Gap, phrase: NounPhrase | None, choice: Article) -> bool:
    """Whether it is the noun's number that is wrong, as in "many student" and "a results is"."""
    earlier, before = (word.lower() for word in words_before(text, gap.start, 2))
    verb = words_after(text, phrase.end, 1)[0] if phrase else ""
    if gap.written is Article.NONE and before in _PLURAL_MARKERS:
        if choice is Article.A or (phrase is not None and phrase.is_singular):
            return kind_of(earlier) is Kind.FUNCTION or before not in _NUMBERS or not earlier
    if choice is Article.NONE:
        is_subject = verb in ("is", "was", "has") and not before.isalpha()
        return gap.written is Article.A and is_subject and phrase is not None and phrase.is_plural
    if choice is not Article.A:
        return False
    if phrase is not None and phrase.is_plural:
        return not any(w in _COUNTS_AS_ONE | _NUMBERS or w[0].isdigit() for w in phrase.words)
    if phrase is None or gap.written or not _COUNTS_AS_ONE.isdisjoint(phrase.words):
        return False
    is_subject = not before.isalpha() or before in ("that", "because", "if", "when")
    return (before == "of" and earlier in _PLURAL_BEFORE_OF) or (
        is_subject and verb in ("are", "were")
    )
