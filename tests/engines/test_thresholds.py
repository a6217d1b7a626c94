import json
import math

import numpy as np
import pytest

from anthe import AntheError, Level
from anthe.engines import load_engine
from anthe.engines.folder import MANIFEST, Manifest
from anthe.engines.thresholds import CHANGES, Curve, Thresholds
from anthe.gaps import Article, find_gaps


def doubts(row):
    return list(Thresholds().doubts(find_gaps("cat"), np.array([row], np.float32)))


@pytest.mark.parametrize("row", [[0.9, 0.05, 0.05], [0.4, 0.35, 0.25], [math.nan] * 3])
def test_no_doubt_where_the_writer_may_be_right_or_the_engine_abstains(row):
    assert doubts(row) == []


def test_a_doubt_has_log_odds_and_a_level():
    (doubt,) = doubts([0.05, 0.9, 0.05])
    assert doubt.choices == (Article.THE,)
    assert doubt.log_odds == pytest.approx(math.log(18))
    assert doubt.level is Level.LIKELY


def test_where_both_articles_fit_the_likelier_is_first():
    assert doubts([0.0, 0.4, 0.6])[0].choices == (Article.A, Article.THE)


def test_a_doubt_counts_for_more_among_other_errors():
    def confidence(others):
        rows = np.array([[0.1, 0.9, 0], *[others] * 100], np.float32)
        thresholds = Thresholds(dict.fromkeys(CHANGES, Curve(weight=1)))
        return next(thresholds.doubts(find_gaps("cat " * 101), rows)).confidence

    usual = Curve().confidence(math.log(9), 0)
    assert confidence([1, 0, 0]) < usual < confidence([0.9, 0.1, 0])
    assert confidence([math.nan] * 3) == pytest.approx(usual)


def test_a_manifest_of_format_1_opens(tmp_path):
    curve = {"slope": 0.5, "intercept": -1.0, "weight": 0.9, "backing": 1.1}
    curves = dict.fromkeys(CHANGES, curve)
    thresholds = {"curves": curves, "certain": 0.8, "likely": 0.5, "possible": 0.2}
    stored = {"format": 1, "kind": "tagger", "thresholds": thresholds, "details": {"x": 1}}
    (tmp_path / MANIFEST).write_text(json.dumps(stored))
    manifest = Manifest.read(tmp_path)
    assert manifest.thresholds.curves["none to the"] == Curve(0.5, -1.0, 0.9, 1.1)
    manifest.write(tmp_path)
    assert json.loads((tmp_path / MANIFEST).read_text()) == stored


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "not an engine folder"), ("{", "damaged"), ('{"format": 99}', "upgrade anthe")],
)
def test_a_bad_folder_names_its_fault(tmp_path, content, cause):
    if content:
        (tmp_path / MANIFEST).write_text(content)
    with pytest.raises(AntheError, match=cause):
        load_engine(tmp_path)
