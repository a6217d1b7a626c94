import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from anthe.research.corpus import Text
from anthe.research.thesis import printed
from anthe.research.thesis.encoding import Design
from anthe.research.thesis.human import project
from anthe.research.thesis.logistic import (
    PAIRS,
    Problem,
    Scheme,
    couple,
    cross_validate,
    fit_regression,
)
from anthe.research.thesis.restoring import Errors, count_errors


@pytest.fixture(scope="module")
def examples():
    random = np.random.default_rng(0)
    features = sparse.csr_array((random.random((400, 20)) < 0.2).astype(np.float32))
    vectors = random.normal(size=(30, 4)).astype(np.float32)
    design = Design(features, random.integers(30, size=400), vectors)
    scores = design.times(random.normal(size=(24, 3))) + random.gumbel(size=(400, 3))
    return design, scores.argmax(axis=1)


@pytest.mark.parametrize(
    ("scheme", "wrap"),
    [(Scheme.MULTINOMIAL, lambda model: model), (Scheme.ONE_VS_REST, OneVsRestClassifier)],
)
def test_the_regressions_are_scikit_learns(examples, scheme, wrap):
    design, labels = examples
    ours = fit_regression(scheme, design, labels, {p.name: 0.4 for p in scheme.problems})
    plain = design.spelt_out(4).toarray()
    theirs = wrap(LogisticRegression(C=0.4, tol=1e-6)).fit(plain, labels)
    assert ours.probabilities(design) == pytest.approx(theirs.predict_proba(plain), abs=0.01)


def test_coupling_recovers_the_probabilities_behind_the_pairs():
    truth = np.array([[0.7, 0.2, 0.1], [0.05, 0.15, 0.8]])
    wins = np.column_stack([truth[:, i] / (truth[:, i] + truth[:, j]) for i, j in PAIRS])
    assert couple(wins, [900, 800, 300]) == pytest.approx(truth, abs=1e-3)


def test_cross_validation_regularises_noise_more_than_signal(examples):
    design, labels = examples
    folds, noise = np.arange(400) % 5, np.random.default_rng(1).permutation(labels)
    assert np.argmin(cross_validate(Problem(), design, noise, folds)) == 0
    assert np.argmin(cross_validate(Problem(), design, labels, folds)) > 1


def test_errors_are_split_by_kind():
    original = Text("", ("The dog saw an owl.", "Rain hit the roof of a shed."))
    articles = [1, 0, 1, *[2, 0, 0, 0, 2]]
    assert count_errors([original], articles) == Errors(2, 1, 1, 1, words=12)


def test_inserting_nothing_is_never_correct():
    assert count_errors([Text("", ("She made the A-list.",))], [0, 0, 0]).correct == 0


@pytest.mark.parametrize("annotator", printed.PROJECTED)
def test_the_projection_gives_the_thesiss_figure_on_its_test_set(annotator):
    recalls = np.divide(printed.RIGHT_CHOICES[annotator], np.sum(printed.BEST_CONFUSION, axis=1))
    projected = project(recalls, printed.DISTRIBUTIONS["test"])
    assert projected == pytest.approx(printed.PROJECTED[annotator], abs=0.02)
