from random import Random

import pytest

from anthe import AntheError
from anthe.engines.thresholds import Curve
from anthe.evaluation.article_edits import ArticleEdit
from anthe.evaluation.candidates import Candidate, Trial
from anthe.training.calibration import calibrate, confidence, cross_validated

EDIT = ArticleEdit(0, "", "the")
TRUE_CURVES = {"none to the": Curve(1, -2, 1, 1), "the to none": Curve(1, -3.5, 1, 1)}


@pytest.fixture(scope="module")
def trial():
    random = Random(0)
    candidates = []
    for line in range(1500):
        change, log_odds = random.choice(list(TRUE_CURVES)), random.uniform(0, 7)
        sloppiness, backed = random.uniform(-1, 1), random.random() < 0.3
        right = random.random() < TRUE_CURVES[change].confidence(log_odds, sloppiness, backed)
        candidates.append(Candidate(change, log_odds, sloppiness, right, line, EDIT, backed))
    wanted = {one.line: [{EDIT}] for one in candidates if one.right}
    return Trial(candidates, wanted, words=20_000)


def test_each_change_gets_its_own_curve(trial):
    curves = calibrate([trial]).curves
    for change, true in TRUE_CURVES.items():
        for terms in ((3, 0.5, False), (2, 0.5, True)):
            fitted = curves[change].confidence(*terms)
            assert fitted == pytest.approx(true.confidence(*terms), abs=0.06)


def test_certain_keeps_its_precision_on_held_out_sentences(trial):
    (judged,) = cross_validated([trial])
    certain = [one for one, fitted in judged if confidence(one, fitted.curves) >= fitted.certain]
    assert trial.counts(certain).precision == pytest.approx(85, abs=3)


def test_too_few_errors_are_refused(trial):
    with pytest.raises(AntheError, match="calibration needs 30"):
        calibrate([trial._replace(candidates=trial.candidates[:5])])
