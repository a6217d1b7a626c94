import pytest
from support import fake_checker

from anthe import AntheError
from anthe.limits import MAX_EXERCISE_CHARACTERS
from anthe.server.exercise import make_exercise


def exercise(text, wants=None):
    return make_exercise(fake_checker(wants), text)


def test_articles_are_hidden_and_all_else_stays():
    made = exercise('The cat 😀 ate an\napple.\n\nLet a and b be the "best" ones.')
    assert "_".join(made.pieces) == '_ cat 😀 ate _\napple.\n\nLet a and b be _ "best" ones.'
    assert [blank.answer for blank in made.blanks] == ["the", "an", "the"]


def test_the_engine_sees_no_article():
    checker = fake_checker()
    make_exercise(checker, "The cat ate an apple.")
    assert [passage.text for passage in checker.predictor.calls[0]] == ["Cat ate apple."]


def test_what_the_engine_finds_natural_is_accepted_and_spelt_by_sound():
    made = exercise("We saw the owl under a tree.", {"owl": "a/the", "tree": "a"})
    assert [blank.alternatives for blank in made.blanks] == [["an"], []]


def test_a_word_with_two_sounds_takes_either():
    (blank,) = exercise("Write an SQL query now.", {"SQL": "a"}).blanks
    assert (blank.answer, blank.alternatives) == ("an", ["a"])


def test_a_tempting_gap_is_a_blank_whose_capital_betrays_nothing():
    made = exercise("Children like the sun.", {"children": ("", "likely"), "sun": "the"})
    assert "_".join(made.pieces) == "_ children like _ sun."
    assert [(blank.answer, blank.alternatives) for blank in made.blanks] == [("", []), ("the", [])]


def test_no_blank_stands_where_no_noun_phrase_can_start():
    made = exercise("On Sundays she gets up with the sun.", {"on": "the", "up": "the"})
    assert [blank.words for blank in made.blanks] == ["sun"]


def test_an_ungrammatical_answer_is_not_natural_whatever_the_engine_says():
    made = exercise("She has a small dog for the children.", {"small": "", "children": "a"})
    assert [(blank.words, blank.alternatives) for blank in made.blanks] == [
        ("small dog", []),
        ("children", []),
    ]


def test_each_answer_is_explained():
    made = exercise("I saw an owl. Then the owl hid from the sun.")
    introduced, mentioned, unique = (blank.explanation for blank in made.blanks)
    assert "new to the reader" in introduced and "vowel sound" in introduced
    assert "mentioned before" in mentioned
    assert "only one sun" in unique


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no English articles"),
        ("Eu não fui a escola com ela.", "no English articles"),
        ("a" * (MAX_EXERCISE_CHARACTERS + 1), "at most 20,000"),
    ],
    ids=["empty", "foreign", "long"],
)
def test_a_text_that_makes_no_exercise_says_why(text, cause):
    with pytest.raises(AntheError, match=cause):
        exercise(text)
