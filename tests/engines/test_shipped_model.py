"""What the shipped weights must get right. The rules' cases are tested with fake engines."""

import pytest
from support import CASES, load_cases

import anthe
from anthe.evaluation.article_edits import article_edits
from anthe.evaluation.restoration import score_restoration, strip_articles


@pytest.fixture(scope="module")
def checker():
    return anthe.Checker()


def fails(checker, case):
    fixed = checker.fix(case["text"], input_format=case["format"], level="likely")
    return fixed != case["expected"]


def test_nearly_all_cases(checker):
    cases = load_cases()
    failed = [case["id"] for case in cases if fails(checker, case)]
    assert len(failed) <= 0.08 * len(cases), failed


def test_the_model_spoils_no_case_that_rules_decide(checker):
    kinds = ("sound", "either", "not-an-article", "doubled", "markup", "untouchable", "telegraphic")
    assert [case["id"] for case in load_cases(*kinds) if fails(checker, case)] == []


@pytest.mark.parametrize("name", ["guide.md", "mail.txt"])
def test_whole_documents_get_no_wrong_edit(checker, name):
    stem, input_format = name.split(".")
    text = (CASES / name).read_text(encoding="utf-8")
    expected = (CASES / f"{stem}.expected.{input_format}").read_text(encoding="utf-8")
    fixed = checker.fix(text, input_format=input_format, level="likely")
    made = article_edits(text, fixed)
    assert made <= article_edits(text, expected)
    assert len(made) >= 9
    assert checker.fix(fixed, input_format=input_format, level="likely") == fixed


def test_restore_is_as_good_as_the_best_translator(checker, shared_data):
    original = (shared_data / "cases" / "human-test-passage.txt").read_text(encoding="utf-8")
    assert score_restoration(original, checker.restore(strip_articles(original))).errors <= 17
