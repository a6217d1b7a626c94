import numpy as np
import pytest

from anthe import AntheError
from anthe.engines import SHIPPED_FOLDER, load_engine, network
from anthe.engines.folder import Manifest
from anthe.engines.protocol import Passage, Task
from anthe.engines.windows import windows_of
from anthe.gaps import find_gaps

PLAIN = "We thank them for their help, and we hope that they will come again soon."
FAULTY = "Air pollution is one of biggest problems in our city."


@pytest.fixture(scope="module")
def tagger():
    return load_engine()


def predict(engine, *texts, task=Task.CORRECT):
    return engine.predict([Passage(text) for text in texts], task)


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize("text", ["", "...", FAULTY, "a <s> b </s> \ud800 c", "word " * 120])
def test_each_gap_gets_probabilities(tagger, text, task):
    (rows,) = predict(tagger, text, task=task)
    assert rows.shape == (len(find_gaps(text)), 3)
    assert rows.sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_it_abstains_past_what_the_encoder_can_read(tagger):
    (rows,) = predict(tagger, f"It is {'x7Q' * 400} and more")
    assert np.isnan(rows).any(axis=1).tolist() == [False, False, False, True, True]


def test_an_answer_does_not_depend_on_the_rest_of_the_run(tagger):
    together = predict(load_engine(threads=2), PLAIN, FAULTY, "Another text.")
    assert np.array_equal(together[1], predict(tagger, FAULTY)[0])


def test_spacing_and_the_style_of_quotes_make_no_difference(tagger):
    plain, fancy = predict(tagger, 'It\'s "good" idea.', "It’s   “good”\xa0idea.")
    assert np.array_equal(plain, fancy)


def test_a_second_run_answers_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (first,) = predict(load_engine(cache=True), FAULTY)
    monkeypatch.setattr(network, "OnnxNetwork", None)
    assert np.array_equal(predict(load_engine(cache=True), FAULTY)[0], first)
    assert b"pollution" not in b"".join(path.read_bytes() for path in tmp_path.glob("anthe/*"))


@pytest.mark.parametrize(("probable_error", "whole"), [(99, False), (1, True)])
def test_plain_sentences_leave_early_unless_an_error_is_probable(
    monkeypatch, probable_error, whole
):
    monkeypatch.setattr(network, "_PROBABLE_ERROR", probable_error)
    (window,) = windows_of(Passage(f"{PLAIN} {PLAIN} {FAULTY}"), Task.CORRECT)
    first, *_, last = network.OnnxNetwork(SHIPPED_FOLDER, [-2, -2, -2]).logits(window)
    changed, faulty = (first != last).any(axis=1).tolist(), window.sentences[2]
    assert changed == [whole] * faulty + [True] * (len(changed) - faulty)


def test_a_short_window_goes_through_all_stages():
    (window,) = windows_of(Passage(PLAIN), Task.CORRECT)
    assert len(network.OnnxNetwork(SHIPPED_FOLDER, [99, 99, 99]).logits(window)) == 4


def test_the_graph_for_gpus_agrees(tagger, monkeypatch):
    (expected,) = predict(tagger, FAULTY)
    graph_file = network.graph_file
    monkeypatch.setattr(network, "graph_file", lambda n, integers: graph_file(n, integers=False))
    (floats,) = predict(load_engine(), FAULTY)
    assert not np.array_equal(floats, expected)
    assert floats == pytest.approx(expected, abs=0.05)


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_is_offered_but_absent_leaves_the_int8_graph(tagger, monkeypatch):
    (expected,) = predict(tagger, FAULTY)
    monkeypatch.setattr(network, "offered_gpus", lambda: ["MIGraphXExecutionProvider"])
    assert np.array_equal(predict(load_engine(), FAULTY)[0], expected)


def test_missing_weights_are_named(tmp_path):
    Manifest.read(SHIPPED_FOLDER).write(tmp_path)
    with pytest.raises(AntheError, match="incomplete or damaged"):
        predict(load_engine(tmp_path), FAULTY)
