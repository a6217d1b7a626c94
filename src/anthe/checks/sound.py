"""The check of "a" against "an"."""

import re
from collections.abc import Iterator

from anthe.checks.letter_a import LOAN_PHRASES, is_article
from anthe.checks.lexicon import Kind, kind_of
from anthe.checks.phrases import as_read
from anthe.checks.pronunciation import EITHER, Sound, sound_of
from anthe.checks.suggestion import Change, Reason, Suggestion
from anthe.checks.words import ALONE, past_openers, word_before, words_after
from anthe.prose import Prose
from anthe.settings import Settings

_INDEFINITE = re.compile(rf"{ALONE}(an?|An?|AN)\s+(?=\S)")
_GERMAN_ARTICLES = ("der", "die", "das", "dem")  # "Frankfurt an der Oder"
_TOKEN = re.compile(r"\S{0,60}")


def check_sound(prose: Prose, settings: Settings) -> Iterator[Suggestion]:
    text = prose.text
    for match in _INDEFINITE.finditer(text):
        word_start = match.end()
        sound = sound_at(prose, word_start, settings)
        if match[1].lower() in sound.articles or not is_article(text, *match.span(1)):
            continue
        if text[word_start] == "[" or _is_other_fault(text, match):
            continue
        article = sound.articles[0]
        word = _token(prose, word_start).rstrip(".,;:!?\"'”’»)]")
        kind = "vowel" if article == "an" else "consonant"
        reason = Reason("sound", f'"{word}" starts with a {kind} sound, so it takes "{article}".')
        # Some writers match the article to the word after the brackets.
        sure = sound.sure and text[word_start] != "("
        yield Suggestion.by_rule(
            Change(match.start(), word_start, article), reason=reason, sure=sure
        )


def sound_at(prose: Prose, offset: int, settings: Settings) -> Sound:
    """The sound of the word at `offset`, through quotes, brackets and opaque tokens."""
    if not (token := _token(prose, offset)):
        return EITHER
    shouted = token.isupper() and word_before(prose.text, offset).isupper()
    if shouted:  # "A" also opens ordinary sentences
        neighbours = prose.text[max(offset - 12, 0) : offset + len(token) + 8]
        shouted = neighbours.isupper() and len(neighbours.split()) > 2
    return sound_of(token, settings, shouted=shouted)


def _token(prose: Prose, offset: int) -> str:
    start = past_openers(prose.text, offset)
    token = _TOKEN.match(prose.text, start)
    return as_read(prose, start, token.end() if token else start).strip().partition(" ")[0]


def _is_other_fault(text: str, match: re.Match[str]) -> bool:
    """As in "cats an dogs", "an d" and 'a "a list"', which a change of article would only hide."""
    before = word_before(text, match.start())
    word, following = words_after(text, past_openers(text, match.end()), 2)
    if word in ("a", "an", "the"):
        return following not in LOAN_PHRASES
    is_and = word == "d" or (Kind.PLURAL in kind_of(before) and Kind.PLURAL in kind_of(word))
    return match[1] == "an" and (is_and or word in _GERMAN_ARTICLES)
