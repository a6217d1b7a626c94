import json
import shutil

import numpy as np
import pytest

from anthe import Checker
from anthe.engines import load_engine
from anthe.engines.protocol import Passage, Task
from anthe.errors import AntheError
from anthe.research.datasets import CorpusData
from anthe.research.slides.engine import export, train
from anthe.research.slides.workshop import Workshop

BARE = "We talked about sun in May. She needs chance in Rome. They looked at water in June."
FULL = "We talked about the sun in May. She needs a chance in Rome. They looked at water in June."
LSTM = "lstm-extended-attention-glove-tags"
NAMES = ["de-felice", "lstm-two-way", "lstm-local-mean-random", LSTM]


@pytest.fixture(scope="module")
def engines(resources, toy_corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("engines")
    data = CorpusData(toy_corpus, out / "cache", quick=True)
    workshop = Workshop(data, lambda: data.corpus_held_out)
    workshop.training = lambda run: data.train * 20  # the toy corpus is only a few steps long
    for name in NAMES:
        export(name, workshop, out / name)
    shutil.rmtree(out / "cache")
    return out


@pytest.mark.parametrize("name", NAMES)
def test_each_system_restores_what_it_was_taught(engines, name):
    assert Checker(engines / name).restore(BARE) == FULL


@pytest.mark.parametrize("name", NAMES)
def test_an_engine_ignores_the_article_in_question_and_other_passages(engines, name):
    engine = load_engine(engines / name)
    texts = ["She needs a chance.", "", "She needs the chance."]
    indefinite, empty, definite = engine.predict(list(map(Passage, texts)), Task.CORRECT)
    (bare,) = engine.predict([Passage("She needs chance.")], Task.CORRECT)
    np.testing.assert_allclose([indefinite[2], definite[2]], [bare[2], bare[2]], atol=1e-5)
    assert bare[2].sum() == pytest.approx(1)
    assert empty.shape == (0, 3)


def test_engines_hold_only_clean_models_and_no_pickle(engines):
    assert {p.suffix for p in engines.rglob("*") if p.is_file()} == {".json", ".npy", ".npz"}
    views = [json.loads(path.read_bytes()).get("view") for path in engines.rglob("model.json")]
    traces = [view[trace] for view in views if view for trace in ("tag", "slot", "capital")]
    assert traces == [False] * 18


def test_a_glove_file_replaces_trained_vectors(toy_corpus, tmp_path):
    (tmp_path / "glove.txt").write_text("sun 1 0.5\nwater -2 0\n")
    data = CorpusData(toy_corpus, tmp_path / "cache", quick=True)
    vectors = Workshop(data, list, glove=tmp_path / "glove.txt").glove
    assert (vectors.words, vectors.matrix.tolist()) == (["sun", "water"], [[1, 0.5], [-2, 0]])


def test_train_leaves_only_the_engine(resources, toy_corpus, tmp_path):
    train("de-felice", toy_corpus, tmp_path, quick=True)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["engine.json", "with-articles", "without-articles"]
    assert Checker(tmp_path).fix(BARE, level="possible") == FULL


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("text", ["Hello.", "The dog saw a cat.\n\n" * 3])
def test_too_little_text_is_refused(resources, tmp_path, name, text):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(AntheError, match=r"too (little|small|few)|needs phrases"):
        train(name, tmp_path, tmp_path / "out", quick=True)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("de-felice", "weights.npy"),
        ("lstm-two-way", "weights.npz"),
        (LSTM, "weights.npz"),
        (LSTM, "model.json"),
    ],
)
def test_a_truncated_file_is_one_line(engines, tmp_path, name, file):
    path = shutil.copytree(engines / name, tmp_path / name) / "without-articles" / file
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(AntheError, match=r"damaged \(.*\); train the engine again"):
        load_engine(tmp_path / name)
