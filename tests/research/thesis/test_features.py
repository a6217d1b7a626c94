"""The trees and values are the thesis's own examples (§3.2)."""

import numpy as np
import pytest

from anthe.research.corpus import Text
from anthe.research.datasets import CorpusData
from anthe.research.parsing import parse
from anthe.research.records import iter_phrases
from anthe.research.thesis.countability import (
    COUNT,
    DEFAULT,
    MASS,
    UNKNOWN,
    decide,
    evident_countability,
    learn_decision_lists,
)
from anthe.research.thesis.encoding import Table
from anthe.research.thesis.features import extract, feature_names
from anthe.research.thesis.knowledge import learnt_from
from anthe.research.thesis.systems import WITH_EXTRA

HYPERMARKET = "(NP (DT a) (NP (NNS Bigg) (POS 's)) (NN hypermarket))"
YIELD = """(S (NP (NP (DT The) (JJ average) (JJ seven-day) (JJ simple) (NN yield))
  (PP (IN of) (NP (DT the) (CD 400) (NNS funds)))) (VP (VBD was) (NP (CD 8.12) (NN %))) (. .))"""
QUESTION = "(S (NP (EX There)) (VP (VBZ 's) (NP (DT no) (NN question))))"
CHAIRMAN = """(NP (NP (NN chairman))
  (PP (IN of) (NP (DT the) (NNP Prudential) (NNP Insurance) (NNP Co.))))"""
MILLION = """(NP (NP (QP ($ $) (CD 500) (CD million)))
  (PP (IN of) (NP (NNP Remic) (NN mortgage) (NNS securities))))"""
DEBATE = "(VP (MD will) (ADVP (RB undoubtedly)) (VP (VB cause) (NP (VBN renewed) (NN debate))))"
DAY = "(PP (IN At) (NP (NP (DT the) (NN end)) (PP (IN of) (NP (DT the) (NN day)))))"
CHICKEN = """(S (NP (PRP she)) (VP (VBD ate) (NP (NP (DT a) (NN piece))
  (PP (IN of) (NP (VBN fried) (NN chicken)))) (PP (IN for) (NP (NN dinner)))))"""


def values(document, number, name):
    features = list(extract([document], None, ["Orig", "Ext"]))[number]
    return [feature.partition("=")[2] for feature in features if feature.startswith(f"{name}=")]


@pytest.mark.parametrize(
    ("tree", "phrase", "name", "expected"),
    [
        (HYPERMARKET, 1, "head", ["hypermarket"]),
        (HYPERMARKET, 1, "head tag", ["NN"]),
        (HYPERMARKET, 1, "number", ["singular"]),
        (YIELD, 1, "head tag", ["NN"]),
        (YIELD, 1, "number", ["plural"]),
        (YIELD, 1, "parent", ["PP"]),
        (YIELD, 0, "words before head", ["average", "seven-day", "simple"]),
        (YIELD, 0, "words after head", []),
        (YIELD, 0, "tags before head", ["JJ"]),
        (YIELD, 0, "tags after head", []),
        (YIELD, 1, "words before phrase", ["yield", "of"]),
        (YIELD, 1, "words after phrase", ["be", "<number>"]),
        (YIELD, 0, "determiner", []),
        (QUESTION, 1, "determiner", ["no"]),
        (QUESTION, 1, "hypernym", ["questioning"]),
        (CHAIRMAN, 1, "head tag", ["NNP"]),
        (CHAIRMAN, 1, "simple head tag", ["NN"]),
        (CHAIRMAN, 1, "proper", ["True"]),
        (YIELD, 0, "words before head in order", ["average seven-day simple"]),
        (YIELD, 0, "tags before head in order", ["JJ JJ JJ"]),
        (MILLION, 0, "postmodifier", ["PP"]),
        (DEBATE, 0, "object of verb", ["cause"]),
        (DAY, 1, "object of preposition", ["of"]),
    ],
    ids=lambda value: value if isinstance(value, str) and value[0] != "(" else "",
)
def test_example(document, tree, phrase, name, expected):
    assert values(document(tree), phrase, name) == expected


@pytest.mark.parametrize(("between", "known"), [(4, "True"), (5, "False")])
def test_a_referent_is_sought_in_five_sentences(document, between, known):
    read = document("(NP (NNS dogs))" + "(NP (NN cat))" * between + "(NP (NN dog))")
    assert values(read, -1, "referent") == [known]


def test_ext_also_seeks_it_in_this_sentence_and_replaces_two_features(document):
    read = document("(S (NP (NN dog)) (VP (VBZ eats) (NP (NN dog))))")
    assert values(read, 1, "referent") == values(read, 0, "referent so far") == ["False"]
    assert values(read, 1, "referent so far") == ["True"]
    assert feature_names(["Orig"]) - feature_names(["Orig", "Ext"]) == {"head tag", "referent"}


@pytest.fixture(scope="module")
def knowledge(resources, toy_corpus, tmp_path_factory):
    return learnt_from(CorpusData(toy_corpus, tmp_path_factory.mktemp("cache"), quick=True))


def test_no_feature_sees_any_article(knowledge, document):
    tree = (
        "(S (NP {} (NN {})) (VP (VBZ needs) (NP (NP {} (NN sun) (POS 's)) (NN water))"
        " (PP (IN in) (NP {} (NN chance)))))"
    )
    slots = [("", "People", "", ""), ("(DT The)", "people", "(DT a)", "(DT the)")]
    slots.append(("(DT A)", "people", "(DT the)", "(DT a)"))
    texts = ["Sun needs water.", "The sun needs a water.", "A sun needs the water."]
    for versions in (
        [document(tree.format(*articles)) for articles in slots],
        parse([Text("", (text,)) for text in texts]),
    ):
        first, *others = (Table.of([version], knowledge, WITH_EXTRA) for version in versions)
        for other in others:
            assert other.labels.tolist() != first.labels.tolist()
            assert other.names == first.names
            assert np.array_equal(other.matrix.toarray(), first.matrix.toarray())
            assert np.array_equal(other.heads, first.heads)


def test_a_value_must_exceed_the_cutoff(document):
    table = Table.of([document("(NP (NN dog))" * 4 + "(NP (NN cat))" * 3)], None, ["Orig"])
    kept = {table.names[column] for column in table.frequent(["Orig"], cutoff=3)}
    assert "head=dog" in kept
    assert not {"head=cat", "proper=False"} & kept


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("(NNS dogs)", COUNT),
        ("(DT a) (NN dog)", COUNT),
        ("(DT each) (NN dog)", COUNT),
        ("(JJ much) (NN water)", MASS),
        ("(JJ cold) (NN water)", MASS),
        ("(DT the) (NN dog)", UNKNOWN),
        ("(PRP$ my) (NN dog)", UNKNOWN),
        ("(DT a) (JJ little) (NN water)", UNKNOWN),
    ],
)
def test_evident_countability(document, words, expected):
    [found] = iter_phrases([document(f"(NP {words})")])
    assert evident_countability(*found) == expected


def test_the_chickens_decision_list(document):
    rules = learn_decision_lists([document(CHICKEN)])["chicken"]
    assert rules == pytest.approx(
        dict.fromkeys(["-3 piece", "np fry", "+3 dinner", DEFAULT], np.log(0.5 / 1.5))
    )


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        (["piece", "peck"], MASS),  # the strongest rule
        (["piece", "count", "crow"], COUNT),  # a vote
        (["piece", "count", "peck"], COUNT),  # a tie passes to the next rule
        (["piece", "count"], MASS),  # and in the end to the default
        (["pig", "hen"], MASS),  # which wins any tie that it is part of
    ],
)
def test_deciding(context, expected):
    rules = {"piece": -1.49, "count": 1.49, "crow": 1.49, "peck": 1.32, "pig": 1, "hen": 1}
    assert decide(rules | {DEFAULT: -1}, context) == expected
