"""Fake engines and one-line helpers, so that tests of mechanics hang on no weights."""

import json
import re
from pathlib import Path

import numpy as np

from anthe import Checker, Settings
from anthe.engines.thresholds import Thresholds
from anthe.gaps import Article, find_gaps

CASES = Path(__file__).parent / "cases"
_ARTICLES = {"": Article.NONE, "the": Article.THE, "a": Article.A, "an": Article.A}
_ROWS = {"certain": (0.999, 0.0005), "likely": (0.95, 0.025), "possible": (0.7, 0.15)}


class FakePredictor:
    """Agrees with the writer, but for the words in `wants`.

    `FakePredictor({"sun": "the", "advice": "", "dog": ("a", "likely")})` wants those articles in
    the gap before those words, at the level given or else `certain`. "a/the" wants either.
    """

    thresholds = Thresholds()

    def __init__(self, wants=None):
        self.wants = {word.lower(): want for word, want in (wants or {}).items()}
        self.calls = []  # the passages of each call

    def predict(self, passages, task):
        self.calls.append(list(passages))
        return [self._rows(passage.text) for passage in passages]

    def want(self, text, gap):
        return self.wants.get(text[gap.word_start : gap.word_end].lower())

    def _rows(self, text):
        gaps = find_gaps(text)
        rows = np.zeros((len(gaps), 3), dtype=np.float32)
        for row, gap in zip(rows, gaps, strict=True):
            want = self.want(text, gap)
            if want is None:
                row[gap.written] = 1
                continue
            articles, level = (want, "certain") if isinstance(want, str) else want
            share, row[:] = _ROWS[level]
            best, *others = articles.split("/")
            row[_ARTICLES[best]] = share * 0.6 if others else share
            for other in others:
                row[_ARTICLES[other]] = share * 0.4
        return rows


def fake_checker(wants=None, **settings):
    """A checker whose engine is a `FakePredictor`. With no `wants`, only the rules speak."""
    return Checker(FakePredictor(wants), Settings(**settings))


def checked(text, wants=None, input_format="txt", **settings):
    return fake_checker(wants, **settings).check(text, input_format=input_format)


def fixed(text, wants=None, input_format="txt", **settings):
    return fake_checker(wants, **settings).fix(text, input_format=input_format, level="likely")


def without_articles(text):
    """What no fix may change: everything but articles, spaces and case."""
    return re.sub(r"(?<![^\W_])(?:an?|the)(?![^\W_])|[ \t]", "", text.lower())


def load_cases(*kinds):
    """The cases of tests/cases/cases.jsonl, of all kinds or of those named."""
    lines = (CASES / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    return [case for case in map(json.loads, lines) if not kinds or case["kind"] in kinds]
