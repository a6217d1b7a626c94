import pytest
from hypothesis import given
from hypothesis import strategies as st

from anthe.alignment import least_edits
from anthe.edits import splice

TEXTS = st.lists(st.sampled_from(["a", "An", "the", " ", "~", "\n", "\r\n", "_", "cat"])).map(
    "".join
)


@pytest.mark.parametrize(
    ("before", "after", "edits"),
    [
        ("x\r\nan _a owl_", "x\r\nan _an owl_", [(7, 8, "an")]),
        ("see the~Table or cat", "see Table or a cat", [(4, 8, ""), (17, 17, "a ")]),
        ("*Theory* holds", "The *theory* holds", [(0, 0, "The "), (1, 2, "t")]),
    ],
)
def test_only_articles_and_capitals_change(before, after, edits):
    assert list(least_edits(before, after)) == edits


@given(TEXTS, TEXTS)
def test_the_edits_give_any_second_text(before, after):
    assert splice(before, least_edits(before, after)) == after
