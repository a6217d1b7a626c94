import pytest

from anthe.research.corpus import Text
from anthe.research.parsing import parse
from anthe.research.records import iter_phrases, labels_of
from anthe.research.slides.de_felice import features
from anthe.research.slides.lstm import CONFIGURATIONS
from anthe.research.slides.samples import CLEAN, STRIPPED, Context, View, samples_of
from anthe.research.slides.two_way import phrase_windows
from anthe.research.slides.vocabulary import Vocabulary

HAHN = """(S (PP (IN For) (NP (CD six) (NNS years))) (, ,)
  (NP (NNP T.) (NNP Marshall) (NNP Hahn) (NNP Jr.))
  (VP (VBZ has) (VP (VBN made) (NP (JJ corporate) (NNS acquisitions))
    (PP (IN in) (NP (DT the) (NNP George) (NNP Bush) (NN mode)))
    (: :) (ADJP (JJ kind) (CC and) (JJ gentle)))) (. .))"""
APPLE = """(S (VP (VB Pick) (NP (NP (DT the) (JJS juiciest) (NN apple))
  (PP (IN on) (NP (DT the) (NN tree))))) (. .))"""
BEFORE = "(S (NP (DT A) (NN man)) (VP (VBD entered) (NP (DT the) (NN room))) (. .))" * 12
# Each has a place for the article of the phrase whose head is "water".
TREES = [
    "(S (NP {capital} (NN {water})) (VP (VBD rose)) (. .))",
    "(S (NP (PRP He)) (VP (VBD drank) (NP {article} (JJ cold) (NN water))) (. .))",
    "(S (NP (PRP He)) (VP (VBD drank) (NP (PDT such) {article} (NN water))) (. .))",
    "(S (NP (PRP He)) (VP (VBD drank) (NP {article} (`` ``) (NN water) ('' ''))) (. .))",
    "(S (NP (PRP He)) (VP (VBD felt) (NP (NP {article} (NN water) (POS 's)) (NN chill))) (. .))",
]


def words(sample):
    return " ".join(word or f"[{tag}]" for word, tag in sample.tokens)


def fill(tree, article):
    return BEFORE + tree.format(
        article=f"(DT {article})" if article else "",
        capital=f"(DT {article.title()})" if article else "",
        water="water" if article else "Water",
    )


def inputs(document, view):
    """All that the LSTMs and De Felice's classifier read of the phrase "water"."""
    phrases = list(iter_phrases([document]))
    (number,) = (n for n, (s, p) in enumerate(phrases) if s.lemmas[s.noun(p)] == "water")
    samples = [list(samples_of([document], context, view))[number] for context in Context]
    return repr((samples, features(*phrases[number], view, {})))


def test_the_slides_local_samples(document):
    hahn = document(HAHN)
    assert list(map(words, samples_of([hahn], Context.LOCAL, CLEAN))) == [
        "For six years",
        "T. Marshall Hahn Jr.",
        "has made corporate acquisitions",
        "in George Bush mode",
    ]
    assert labels_of([hahn]).tolist() == [0, 0, 0, 1]


def test_the_slides_extended_sample(document):
    sample = list(samples_of([document(BEFORE + HAHN)], Context.EXTENDED, CLEAN))[-2]
    assert (len(sample.tokens), sample.local) == (50, 4)
    assert words(sample).endswith(
        "the room . For six years , T. Marshall Hahn Jr. has made corporate acquisitions"
    )


def test_context_stops_at_the_start_of_a_document(document):
    samples = list(samples_of([document(BEFORE), document(HAHN)], Context.EXTENDED, CLEAN))
    assert words(samples[-4]) == "For six years"


def test_without_articles_a_sample_still_has_fifty_tokens(document):
    *_, sample = samples_of([document(BEFORE + HAHN)], Context.EXTENDED, STRIPPED)
    assert len(sample.tokens) == 50
    assert not {"a", "the"} & set(words(sample).lower().split())


@pytest.mark.parametrize("view", [CLEAN, STRIPPED])
@pytest.mark.parametrize("tree", TREES)
def test_clean_input_is_the_same_whichever_article_stood_there(document, tree, view):
    assert len({inputs(document(fill(tree, article)), view) for article in ("", "the", "a")}) == 1


@pytest.mark.parametrize(
    "texts",
    [
        [f"A man came in. {start} rose." for start in ("Water", "The water", "A water")],
        [f"A man drank {article}cold water at the well." for article in ("", "the ", "a ")],
        [f"A man drank {article}“water” at the well." for article in ("", "the ", "a ")],
    ],
)
def test_clean_input_from_raw_text_is_the_same_too(resources, texts):
    documents = parse([Text("", (text,)) for text in texts])
    assert len({inputs(document, CLEAN) for document in documents}) == 1


@pytest.mark.parametrize("tree", TREES)
def test_the_two_way_lstm_sees_no_article(document, tree):
    documents = [document(fill(tree, article)) for article in ("", "the", "a")]
    vocabulary = Vocabulary.of(documents, None)
    assert (
        len({repr([a.tolist() for a in phrase_windows([d], vocabulary)]) for d in documents}) == 1
    )


@pytest.mark.parametrize(
    ("trace", "traced"), [("tag", "[DT] Water"), ("slot", "[] Water"), ("capital", "water")]
)
def test_each_trace_shows_that_an_article_stood_there_but_not_which(document, trace, traced):
    def last(article):
        documents = [document(fill(TREES[0], article))]
        return words(list(samples_of(documents, Context.LOCAL, View(**{trace: True})))[-1])

    assert [last(""), last("the"), last("a")] == ["Water", traced, traced]


def test_there_are_24_configurations_and_none_is_clean_as_printed():
    assert len(CONFIGURATIONS) == 24
    assert not any(one.printed_view.is_clean for one in CONFIGURATIONS.values())


def test_de_felices_example_holds_the_articles_own_tag(document):
    apple = next(iter_phrases([document(APPLE)]))
    assert features(*apple, View(tag=True), {"apple": "count"}) == [
        *("head=apple", "number=singular", "type=count", "entity=False"),
        *("category=food", "category=plant", "modified=True", "modified by=on", "object=False"),
        *("adjective=True", "adjective is=juicy", "grade=superlative"),
        *("tag-1=JJS", "tag-2=DT", "tag-3=VB", "tag+1=IN", "tag+2=DT", "tag+3=NN"),
    ]
    assert {"tag-2=VB", "tag+2=DT"} <= set(features(*apple, CLEAN, {}))
    assert {"tag-2=VB", "tag+2=NN"} <= set(features(*apple, STRIPPED, {}))
