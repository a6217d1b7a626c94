import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from anthe import Checker
from anthe.cli import main
from anthe.engines import load_engine
from anthe.engines.protocol import Passage, Task
from anthe.errors import AntheError
from anthe.research.datasets import CorpusData
from anthe.research.thesis.engine import SYSTEMS, export, train
from anthe.research.thesis.explanation import explain
from anthe.research.thesis.workshop import Workshop

BARE = "We talked about sun in May. She needs chance in Rome. They looked at water in June."
FULL = "We talked about the sun in May. She needs a chance in Rome. They looked at water in June."


@pytest.fixture(scope="module")
def engines(resources, toy_corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("engines")
    data = CorpusData(toy_corpus, out / "cache", quick=True)
    workshop = Workshop(data, "test", lambda: data.train, lambda: data.corpus_held_out)
    for name in SYSTEMS:
        export(name, workshop, out / name)
    shutil.rmtree(out / "cache")
    return out


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_system_restores_what_it_was_taught(engines, name):
    assert Checker(engines / name).restore(BARE) == (BARE if name == "baseline" else FULL)


@pytest.mark.parametrize("name", ["multinomial-extra", "boosting", "language-model"])
def test_an_engine_ignores_the_written_article_and_takes_empty_text(engines, name):
    passages = [Passage(BARE), Passage(""), Passage(FULL)]
    bare, empty, full = load_engine(engines / name).predict(passages, Task.CORRECT)
    assert bare == pytest.approx(full, nan_ok=True)
    assert empty.shape == (0, 3)


def test_engines_hold_no_pickle(engines):
    suffixes = {path.suffix for path in engines.rglob("*") if path.is_file()}
    assert suffixes == {".json", ".txt", ".npy", ".npz", ".ubj"}


def test_train_leaves_only_the_engine(resources, toy_corpus, tmp_path):
    train("lee", toy_corpus, tmp_path / "lee", quick=True)
    assert sorted(path.name for path in (tmp_path / "lee").iterdir()) == ["engine.json", "model"]
    assert Checker(tmp_path / "lee").fix(BARE, level="possible") == FULL


@pytest.mark.parametrize("name", ["lee", "boosting", "language-model-tuned"])
def test_too_little_text_is_refused(resources, tmp_path, name):
    (tmp_path / "a.txt").write_text("Hello.")
    with pytest.raises(AntheError, match=r"too (little|small|few)"):
        train(name, tmp_path, tmp_path / "out", quick=True)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("lee", "model/regression.npz"),
        ("boosting", "model/trees.ubj"),
        ("boosting", "countability/lists.json"),
        ("language-model", "language-model/3-keys.npy"),
    ],
)
def test_a_damaged_engine_says_so(engines, tmp_path, name, file):
    folder = shutil.copytree(engines / name, tmp_path / name)
    (folder / file).write_bytes((folder / file).read_bytes()[:40])
    with pytest.raises(AntheError, match=r"damaged .*train the engine again"):
        load_engine(folder)


def test_an_engine_of_another_version_is_refused(engines, tmp_path):
    manifest = json.loads((engines / "baseline" / "engine.json").read_text())
    manifest["details"]["version"] += 1
    (tmp_path / "engine.json").write_text(json.dumps(manifest))
    with pytest.raises(AntheError, match="another version"):
        load_engine(tmp_path)


def test_the_reasons_add_up_to_the_log_odds(engines):
    text = "She needs chance in Rome."
    [rows] = load_engine(engines / "multinomial").predict([Passage(text)], Task.CORRECT)
    _, decision, _ = explain(engines / "multinomial", [text])
    odds = rows[2, decision.chosen] / rows[2, decision.rival]
    assert sum(weight for _, weight in decision.reasons) == pytest.approx(np.log(odds), abs=1e-3)


def test_why_and_arpa_on_the_command_line(engines, tmp_path):
    def run(command, name, *arguments):
        return CliRunner().invoke(main, ["reproduce", command, str(engines / name), *arguments])

    shown = run("why", "one-vs-one", "She needs chance in Rome.", "--top", "20").output
    assert "chance: a (" in shown
    assert "head=chance" in shown
    assert "not one of the thesis's regressions" in run("why", "boosting", "Dogs bark.").output
    assert run("arpa", "boosting", str(tmp_path / "lm.arpa")).exit_code == 0
    assert (tmp_path / "lm.arpa").read_text().endswith("\\end\\\n")
    assert "no n-gram language model" in run("arpa", "lee", str(tmp_path / "x")).output
