"""The cases that rules decide, with an engine that agrees with the writer."""

import pytest
from support import CASES, fixed, load_cases

from anthe.checks.lexicon import words

RULE_KINDS = ("sound", "either", "not-an-article", "doubled", "untouchable", "markup")
# The one article that a rule cannot know of.
WANTS = {"markup-07": {"few": "a"}}
EAGER = dict.fromkeys(
    words("new race cache effect reaction path output port proxy remote item cart date screenshot"),
    "the",
)


@pytest.mark.parametrize("case", load_cases(*RULE_KINDS), ids=lambda case: case["id"])
def test_rule_decided_case(case):
    assert fixed(case["text"], WANTS.get(case["id"]), case["format"]) == case["expected"]


@pytest.mark.parametrize("case", load_cases("telegraphic"), ids=lambda case: case["id"])
def test_fragments_resist_an_engine_that_wants_articles(case):
    assert fixed(case["text"], EAGER, case["format"]) == case["expected"]


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case["id"])
def test_rules_leave_right_text_alone(case):
    assert fixed(case["expected"], None, case["format"]) == case["expected"]


@pytest.mark.parametrize("name", ["guide.expected.md", "mail.expected.txt"])
def test_rules_leave_right_documents_alone(name):
    text = (CASES / name).read_text(encoding="utf-8")
    assert fixed(text, None, name.rpartition(".")[2]) == text
