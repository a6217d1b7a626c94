import numpy as np
import pytest

from anthe.engines.thresholds import Thresholds
from anthe.evaluation.correction import Counts
from anthe.evaluation.m2 import Sentence
from anthe.gaps import Article, find_gaps
from anthe.research.comparison import measures
from anthe.research.comparison.exam import Exam
from anthe.research.comparison.measures import Measures, count_corrections, measure
from anthe.research.comparison.page import plot, table
from anthe.research.stages import Stages

TREES = """(S (NP (NP (DT The) (NN firm) (POS 's)) (NN chief)) (VP (VBD did) (RB n't)
  (VP (VB pay) (NP (DT a) ($ $) (CD 5) (NN fee)))) (. .))
(S (NP (PDT All) (DT the) (NNS staff)) (VP (VBD left)) (. .))"""
RIGHT = {"Firm's": Article.THE, "$5": Article.A, "staff": Article.THE}


class Fake:
    """Gives the listed words their article, and abstains on the others."""

    thresholds = Thresholds()

    def __init__(self, articles):
        self.articles = articles

    def predict(self, passages, task):
        return [
            np.float32([self.row(text[gap.word_start : gap.word_end]) for gap in find_gaps(text)])
            for text, _ in passages
        ]

    def row(self, word):
        if word not in self.articles:
            return [np.nan] * 3
        return np.roll([0.99, 0.01 - len(word) / 1000, len(word) / 1000], self.articles[word])


@pytest.fixture
def exam(document):
    return Exam.of([document(TREES)], words=100)


def sit(exam, articles):
    return exam.chosen(Fake(articles).predict(exam.passages, None))


def test_the_text_has_no_article_and_no_trace_of_one(exam):
    assert [passage.text for passage in exam.passages] == [
        "Firm's chief didn't pay $5 fee. All staff left."
    ]
    assert exam.words == 12


def test_a_perfect_engine_gets_every_phrase_and_word(exam):
    chosen = sit(exam, RIGHT)
    assert exam.by_phrase(chosen).tolist() == exam.labels.tolist() == [1, 0, 2, 1]
    assert chosen.tolist() == exam.written.tolist()


def test_the_table_ranks_engines_and_counts_articles_outside_phrases(exam, tmp_path):
    engines = {
        "worse": Measures(sit(exam, {"left": Article.A}), 0.01, Counts(1, 1, 3), 2_000_000),
        "tagger": Measures(sit(exam, RIGHT), 2, Counts(4, 0, 0), 9_000_000),
    }
    best, worse = (line.strip("| ").split(" | ") for line in table(exam, engines).split("\n")[2:])
    assert (best[0], best[1][:6], best[3]) == ("tagger", "100.00", "0.00")
    assert (worse[1][:5], worse[2][:5]) == ("25.00", "75.00")
    assert worse[3:] == ["33.33", "50.0 / 25.0", "41.7", "1,200", "2.0"]
    plot(exam, engines, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_calibration_drops_the_change_that_is_always_wrong():
    sentence = Sentence("We all like sun and water.", ("We all like the sun and water.",))
    engine = Fake({"sun": Article.THE, "water": Article.A})
    assert count_corrections(engine, [sentence] * 125) == Counts(125, 0, 0)


def test_an_engine_is_measured_again_only_when_its_files_change(exam, tmp_path, monkeypatch):
    loaded = []
    monkeypatch.setattr(measures, "load_engine", lambda f: loaded.append(f) or Fake(RIGHT))
    folder, stages = tmp_path / "engine", Stages(tmp_path / "cache")
    folder.mkdir()
    learners = [Sentence("We thank staff.", ("We thank the staff.",))]
    for weights in ("one", "one", "two"):
        (folder / "weights").write_text(weights)
        found = measure(folder, exam, learners, stages)
    assert (len(loaded), found.size, found.corrections) == (2, 3, Counts(1, 0, 0))
