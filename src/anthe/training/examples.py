"""Batches of damaged passages. Each is a function of the seed and its step, so a run can resume."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

from anthe.engines.protocol import Task
from anthe.engines.tokens import TextEncoder, question
from anthe.errors import AntheError
from anthe.gaps import OPAQUE, Article, iter_gaps
from anthe.sentences import sentence_spans
from anthe.training.corpus import corpus_files, read_paragraphs
from anthe.training.drills import Drills
from anthe.training.noise import Damage, Damaged, Noise
from anthe.training.recipe import Recipe
from anthe.training.word_statistics import WordStatistics

_NOISE_RATES = {0.05: 15, 0.15: 30, 0.3: 35, 0.55: 20}  # and the weight of each
_PASSAGE_WORDS = {1: 14, 35: 30, 60: 40, 90: 16}  # sentences are added until this is reached
_MOST_OFFERED = 3  # passages, of which the one densest in noun phrases is taken
_UNRELATED_SHARE = 0.1  # of sentences, which do not follow from the one before
_MAX_SENTENCE_WORDS = 70
_MAX_DRILL_WORDS = 24
_PLANTED_SHARE = 0.65
_MAX_TOKENS_PER_WORD = 1.9  # more is mostly figures and formulas, which teach nothing
_TRIES = 1000
_CODE = re.compile(r"`[^`]+`|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)|https?://\S*\w")
_SYMBOL = re.compile(r"\[[\d,;\s–-]+\]|\b(?:[A-Z]{2,}\d*|[b-zB-HJ-Z])\b(?<!['’.].)")


class Example(NamedTuple):
    ids: list[int]
    words: list[int]  # for each gap: the next word's first token, the question, and the answer
    questions: list[int]
    answers: list[Article]


class Examples:
    def __init__(self, corpus: Path, recipe: Recipe, encoder: TextEncoder) -> None:
        self._recipe = recipe
        self._encoder = encoder
        self._sources: list[list[str]] = []
        self._weights: list[float] = []
        for name, path in corpus_files(corpus).items():
            weight = recipe.source_weights.get(name, 1.0)
            if weight and (paragraphs := read_paragraphs(path)):
                self._sources.append(_thinned(paragraphs, recipe.paragraphs_per_source))
                self._weights.append(weight)
        if not self._sources:
            raise AntheError(f"{corpus}: holds no text to train on")
        paragraphs = [text for source in self._sources for text in source]
        words = WordStatistics(paragraphs)
        self._noise = Noise(words)
        self._drills = Drills(paragraphs if recipe.steps > recipe.first_drill_step else [], words)

    def batch(self, step: int) -> list[Example]:
        random = Random(f"{self._recipe.seed}:{step}")
        batch: list[Example] = []
        for _ in range(_TRIES):
            drilling = step >= self._recipe.first_drill_step and self._drills
            drilled = drilling and random.random() < self._recipe.drill_share
            if example := self._drill(random) if drilled else self._example(random):
                batch.append(example)
            if sum(len(example.ids) for example in batch) >= self._recipe.tokens_per_step:
                break
        if not batch:
            raise AntheError("the corpus holds too few ordinary English sentences to train on")
        return batch

    def _example(self, random: Random) -> Example | None:
        task = Task.RESTORE if random.random() < self._recipe.restore_share else Task.CORRECT
        rate = _draw(_NOISE_RATES, random)
        other_faults = 0 if task is Task.RESTORE else rate * random.choice([0.2, 0.7, 1.0, 1.5])
        damage = Damage(rate, other_faults, strip=task is Task.RESTORE)
        (source,) = random.choices(self._sources, self._weights)
        length = _draw(_PASSAGE_WORDS, random)
        offered = [
            _passage(source, length, random) for _ in range(random.randint(1, _MOST_OFFERED))
        ]
        text = max(offered, key=self._noise.density)
        return self._encoded(self._noise.apply(text, damage, random), task)

    def _drill(self, random: Random) -> Example | None:
        """A few mined sentences. Some keep their gap right, so that the gap is no sign itself."""
        text, planted = "", {}
        for _ in range(random.randint(2, 5)):
            sentence, word_start, wrong = self._drills.draw(random)
            if len(sentence.split()) <= _MAX_DRILL_WORDS:
                if random.random() < _PLANTED_SHARE:
                    planted[len(text) + word_start] = wrong
                text += f"{sentence} "
        rate = _draw(_NOISE_RATES, random) / 2
        damage = Damage(rate, other_faults=rate, planted=planted)
        return self._encoded(self._noise.apply(text, damage, random), Task.CORRECT)

    def _encoded(self, damaged: Damaged, task: Task) -> Example | None:
        text, answers = damaged
        gaps = [gap for gap in iter_gaps(text) if gap.word_start in answers]
        ids, words = self._encoder.encode(text, [gap.word_start for gap in gaps], task)
        if len(words) < max(len(gaps), 1) or len(ids) > _MAX_TOKENS_PER_WORD * len(gaps) + 6:
            return None
        questions = [question(gap.written, task) for gap in gaps]
        return Example(ids, words, questions, [answers[gap.word_start] for gap in gaps])


def _passage(source: list[str], length: float, random: Random) -> str:
    """A run of whole sentences, with code and math as opaque tokens."""
    chosen: list[str] = []
    following: list[str] = []
    index = random.randrange(len(source))
    while sum(len(sentence.split()) for sentence in chosen) < length:
        if chosen and random.random() < _UNRELATED_SHARE:
            following, index = [], random.randrange(len(source))
        if not following:
            paragraph = _CODE.sub(OPAQUE, source[index % len(source)])
            following = [paragraph[slice(*span)].strip() for span in sentence_spans(paragraph)]
            del following[: 0 if chosen else random.randrange(len(following))]
            index += 1
        chosen.append(following.pop(0))
    text = " ".join(one for one in chosen if len(one.split()) <= _MAX_SENTENCE_WORDS)
    if random.random() < 0.15:
        text = _SYMBOL.sub(OPAQUE, text)
    return text.rstrip(".") if random.random() < 0.05 else text


def _draw(weights: dict[float, int] | dict[int, int], random: Random) -> float:
    return random.choices(list(weights), list(weights.values()))[0]


def _thinned(paragraphs: list[str], most: int) -> list[str]:
    """At most `most` paragraphs, from all over the source, in runs that keep their context."""
    if len(paragraphs) <= most:
        return paragraphs
    run = min(20, most)
    stride = len(paragraphs) // (most // run)
    starts = range(0, len(paragraphs), stride)
    return [text for start in starts for text in paragraphs[start : start + run]][:most]
