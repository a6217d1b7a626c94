import json

import numpy as np
import pytest

from anthe.engines.protocol import Passage, Task
from anthe.engines.thresholds import Thresholds
from anthe.gaps import OPAQUE, Article, find_gaps
from anthe.research.corpus import Text
from anthe.research.parsing import hide_articles, parse
from anthe.research.predictor import PhrasePredictor
from anthe.research.records import Document, count_phrases, iter_phrases

pytestmark = pytest.mark.usefixtures("resources")


def parsed(text, **options):
    return parse([Text("", (text,))], **options)[0]


def without_answers(document):
    return [
        sentence._replace(
            articles={}, phrases=[p._replace(label=None, gap=None) for p in sentence.phrases]
        )
        for sentence in document.sentences
    ]


@pytest.mark.parametrize(
    "versions",
    [
        ("Report was late.", "The report was late.", "A report was late."),
        ("It ended. Work began.", "It ended. The work began.", "It ended. A work began."),
        ("iPhone sales fell.", "The iPhone sales fell.", "An iPhone sales fell."),
        ("“Big” deals fail.", "The “big” deals fail.", "A “big” deals fail."),
        ("We saw all dogs.", "We saw all the dogs.", "We saw the all dogs."),
    ],
)
def test_nothing_but_the_label_betrays_the_article(versions):
    assert {hide_articles(text).text for text in versions} == {versions[0]}
    first, *others = (without_answers(parsed(text)) for text in versions)
    assert others == [first, first]


@pytest.mark.parametrize("with_articles", [False, True])
def test_phrases_are_those_of_a_tree(with_articles):
    text = "She praised the company's new plan during a seven-day trip."
    found = [
        (" ".join(sentence.words[p.start : p.end]), sentence.words[p.head], p.label, p.parent)
        for sentence, p in iter_phrases([parsed(text, with_articles=with_articles)])
    ]
    assert found == [
        ("She", "She", Article.NONE, "S"),
        ("company 's", "'s", Article.THE, "NP"),
        ("company 's new plan", "plan", Article.NONE, "VP"),
        ("seven-day trip", "trip", Article.A, "PP"),
    ]


def test_each_gap_holds_its_phrases_article():
    text = "They met  all the children and “the old man” in a “safe” house."
    gaps, phrases = find_gaps(text), [p for _, p in iter_phrases([parsed(text)])]
    assert [gaps[p.gap].written for p in phrases] == [p.label for p in phrases]
    assert [p.label for p in phrases] == [Article.NONE, Article.THE, Article.THE, Article.A]


def test_records_survive_json():
    document = parsed("The dog chased a cat.")
    assert Document.from_json(json.loads(json.dumps(document))) == document


def always_the(documents):
    return np.tile(np.float32([0, 1, 0]), (count_phrases(documents), 1))


def test_the_predictor_answers_at_phrases_and_abstains_elsewhere():
    predictor = PhrasePredictor(always_the, Thresholds())
    [rows] = predictor.predict([Passage("We saw a big dog.", "Cats sleep.")], Task.CORRECT)
    assert np.isnan(rows[:, 1]).tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    "text",
    ["", " ", "...", f"Call {OPAQUE} in the\u00a0loop \ud83d.", "x" * 7000, "big dogs " * 500],
    ids=range(6),
)
def test_the_predictor_has_a_row_for_every_gap(text):
    [rows] = PhrasePredictor(always_the, Thresholds()).predict([Passage(text)], Task.RESTORE)
    assert rows.shape == (len(find_gaps(text)), 3)
