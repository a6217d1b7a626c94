import random

import numpy as np
import pytest

from anthe.gaps import find_gaps
from anthe.research.thesis.arpa import write_arpa
from anthe.research.thesis.generation import Restraint, Slots, gap_slots, generate
from anthe.research.thesis.ngrams import BREAK, END, START, LanguageModel, estimate
from anthe.research.tokens import TokenCorpus

WORDS = ["the", "a/an", *(f"w{number}" for number in range(150))]


def sentences(count, seed, words=WORDS):
    choose = random.Random(seed)
    weights = [rank**-1.3 for rank in range(1, len(words) + 1)]
    return [choose.choices(words, weights, k=choose.randint(0, 12)) for _ in range(count)]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    estimate(TokenCorpus.of(sentences(1500, seed=0))).save(folder)
    return LanguageModel.load(folder)


def test_probabilities_sum_to_one_after_any_history(model):
    for words in [[], ["never-seen"], *sentences(20, seed=0), *sentences(20, seed=1)]:
        history = [BREAK, START, *model.encode(words)]
        rows = [[*history, word] for word in range(len(model.words)) if word != START]
        scores = model.log_probabilities(np.ravel(rows)).reshape(len(rows), -1)
        assert (10 ** scores[:, -1]).sum() == pytest.approx(1, abs=1e-5)


def test_francisco_is_frequent_but_unlikely_in_a_new_context():
    varied = [[word, "glasses"] for word in ("my", "his", "her", "new")]
    model = estimate(TokenCorpus.of([["in", "foggy", "san", "francisco"]] * 20 + varied))
    assert model.perplexity([["reading", "glasses"]]) < model.perplexity([["reading", "francisco"]])


def test_kenlm_scores_the_arpa_file_alike(model, tmp_path):
    kenlm = pytest.importorskip("kenlm", reason="kenlm is not installed")
    write_arpa(model, tmp_path / "model.arpa")
    theirs = kenlm.Model(str(tmp_path / "model.arpa"))
    for words in [["w1", "never-seen", "the"], *sentences(50, seed=0), *sentences(50, seed=1)]:
        ours = model.log_probabilities(np.array([START, *model.encode(words), END]))
        scores = [score for score, _, _ in theirs.full_scores(" ".join(words))]
        assert ours[1:] == pytest.approx(scores, abs=1e-4)


def generate_plainly(model, words, restraint):
    """§4.3 word for word."""
    done, chosen = [], []
    candidates = ([], ["the"], ["a/an"])
    for index, word in enumerate(words):
        costs = [model.perplexity([done + article + words[index:]]) for article in candidates]
        best, second = sorted(costs)[:2]
        sure = best <= restraint.threshold and (second - best) / second >= restraint.margin
        chosen.append(costs.index(best) if sure else 0)
        done += [*candidates[chosen[-1]], word]
    return chosen


@pytest.mark.parametrize("restraint", [Restraint(), Restraint(threshold=25, margin=0.05)])
def test_generating_in_steps_equals_generating_word_by_word(model, restraint):
    texts = sentences(25, seed=2, words=WORDS[2:])
    expected = [article for words in texts for article in generate_plainly(model, words, restraint)]
    slots = [Slots(words, range(len(words))) for words in texts]
    assert generate(model, slots, restraint).articles.tolist() == expected
    assert {0, 1} <= set(expected)


def test_the_model_is_given_every_gap_and_no_article():
    text = "The dog didn't bark. It saw a “cat”."
    slots = list(gap_slots(text))
    assert slots == list(gap_slots("Dog didn't bark. It saw the “cat”."))
    assert slots[0] == (["dog", "did", "n't", "bark", "."], [0, 1, 3])
    assert sum(len(sentence.places) for sentence in slots) == len(find_gaps(text))
