import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from anthe.errors import AntheError
from anthe.research import resources as installed
from anthe.research.corpus import Overlap, Text, read_corpus
from anthe.research.datasets import CorpusData, Datasets
from anthe.research.results import record_results
from anthe.research.scores import difference, errors_removed, proportion
from anthe.research.stages import Stages
from anthe.research.tokens import tokenize
from anthe.research.vectors import read_vectors


def test_tokens_of_raw_text_and_of_a_tree_agree():
    raw = tokenize("An owl can’t fly 1,200 km to “Bob’s” 2nd-best tree.")
    words = ["a", "owl", "ca", "n't", "fly", "7", "km", "to", "“", "Bob", "'s", "”", "2nd-best"]
    assert raw == [token for word in [*words, "tree", "."] for token in tokenize(word)]
    assert raw[:6] == ["a/an", "owl", "ca", "n't", "fly", "<number>"]


def test_no_document_is_in_two_splits_or_in_the_background(toy_corpus, tmp_path):
    data = CorpusData(toy_corpus, tmp_path, quick=True)
    names = [text.name for texts in data.texts.values() for text in texts]
    assert all(data.texts.values())
    assert len(names) == len(set(names))
    unused = sum(len(text.paragraphs) for text in data.texts["countability"])
    assert len(list(data.background)) == unused


def test_a_paragraph_that_repeats_protected_text_is_removed():
    sentence = "It was the best of times, it was the worst of times."
    overlap = Overlap()
    overlap.protect([Text("test", (sentence,))])
    text = Text("train", (f"He wrote: {sentence.upper()}", "It was the best of times."))
    assert overlap.remove_from(text).paragraphs == ("It was the best of times.",)


def test_a_bad_line_of_the_corpus_is_named(tmp_path):
    (tmp_path / "a.jsonl").write_text('\ufeff{"text": "Fine."}\n\n{"txt": 1}\n', encoding="utf-8")
    with pytest.raises(AntheError, match=r"a.jsonl:3:"):
        read_corpus(tmp_path)


@pytest.mark.usefixtures("resources")
def test_the_owner_of_the_treebank_gets_the_thesiss_split(toy_corpus, tmp_path):
    shutil.copytree(toy_corpus, tmp_path / "corpus")
    for section in range(24):
        (tmp_path / f"wsj_{section:02}01.mrg").write_text("( (NP (DT the) (NN dog)) )")
    data = Datasets(tmp_path, tmp_path / "out", wsj=tmp_path)
    assert sorted(d.name for d in data.train) == [f"wsj_{n:02}01" for n in range(22)]
    assert [d.name for d in (*data.held_out, *data.test)] == ["wsj_2201", "wsj_2301"]


def test_a_missing_resource_says_how_to_install_it(monkeypatch):
    nltk = pytest.importorskip("nltk")
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(AntheError, match=r"install-research-data.*nltk.downloader treebank"):
        installed.wsj_sample()


def test_an_interrupted_stage_runs_again_and_a_finished_one_does_not(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Stages(tmp_path).folder("a/b", interrupted)
    assert Stages(tmp_path).json("a/b", lambda: [1]) == [1]
    assert Stages(tmp_path).json("a/b", lambda: [2]) == [1]
    assert not (tmp_path / "a/b/half").exists()


def test_runs_that_share_a_folder_keep_each_others_results(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: record_results(tmp_path, {f"s{n}": n, "baseline": 70}), range(4)))
    stored = json.loads((tmp_path / "results.json").read_text())
    assert sorted(entry["system"] for entry in stored) == ["baseline", "s0", "s1", "s2", "s3"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", b"dog 1 2\nParis 3 4\n"),
        ("word2vec.txt", b"2 2\ndog 1 2\nParis 3 4\n"),
        ("w.bin", b"2 2\ndog %bParis %b" % (np.float32([1, 2]).data, np.float32([3, 4]).data)),
    ],
    ids=["glove", "text", "binary"],
)
def test_vector_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = read_vectors(tmp_path / name)
    assert [vectors.row(word) for word in ("Dog", "Paris", "hot-dog", "cat")] == [0, 1, 0, None]
    assert vectors.matrix.tolist() == [[1, 2], [3, 4]]


def test_a_file_that_holds_no_vectors(tmp_path):
    (tmp_path / "notes.txt").write_text("These are not vectors.\n")
    with pytest.raises(AntheError, match="not a word2vec or GloVe file"):
        read_vectors(tmp_path / "notes.txt")


def test_scores():
    assert proportion(81, 263) == pytest.approx((30.80, 25.53, 36.62), abs=0.01)
    labels, guesses = np.array([0, 1, 2, 1]), np.array([0, 1, 0, 1])
    assert errors_removed(guesses, labels) == pytest.approx(200 / 3)
    assert difference(labels, guesses, labels).value == 25
