import numpy as np
import pytest
from support import FakePredictor, checked, fake_checker, fixed

from anthe import Checker, Level
from anthe.engines.thresholds import CHANGES, Curve, Thresholds
from anthe.gaps import find_gaps


def test_levels_nest():
    checker = fake_checker({"sun": "the", "dog": ("a", "likely"), "cat": ("a", "possible")})
    text = "We saw sun, then dog, then cat."
    assert [len(checker.check(text, level=level)) for level in Level] == [1, 2, 3]
    assert len(checker.check(text)) == 2
    assert checker.fix(text) == "We saw the sun, then dog, then cat."


def test_the_confidence_is_the_doubts_own():
    engine, text = FakePredictor({"sun": ("the", "likely")}), "We saw sun."
    (finding,) = Checker(engine).check(text)
    (rows,) = engine.predict(engine.calls[0], None)
    (doubt,) = engine.thresholds.doubts(find_gaps(text), rows)
    assert finding.confidence == doubt.confidence


@pytest.mark.parametrize(
    ("text", "word", "article", "backed"),
    [
        ("We looked at a moon.", "moon", "the", True),
        ("We looked at a map.", "map", "the", False),
        ("It is oldest house here.", "oldest", "the", True),
        ("We made a second attempt.", "second", "the", False),
        ("They gave us an advice.", "advice", "", True),
        ("They gave us the advice.", "advice", "", False),
        ("They sold us a tickets.", "tickets", "", True),
        ("We left in hurry.", "hurry", "a", True),
        ("We left in taxi.", "taxi", "a", False),
    ],
)
def test_a_doubt_counts_for_more_where_a_rule_backs_it(text, word, article, backed):
    def confidence(backing):
        engine = FakePredictor({word: (article, "likely")})
        engine.thresholds = Thresholds(dict.fromkeys(CHANGES, Curve(backing=backing)))
        (finding,) = Checker(engine).check(text, level="possible")
        return finding.confidence

    assert (confidence(1.0) > confidence(0.0)) is backed


@pytest.mark.parametrize(
    ("text", "word", "is_article"),
    [
        ("She bought a books.", "books", True),
        ("They are a friends of mine.", "friends", True),
        ("We waited for a results.", "results", True),
        ("The value of a increases with b.", "increases", False),
        ("The error falls as a increases.", "increases", False),
        ("We found a increases with b.", "increases", False),
    ],
)
def test_a_plural_that_is_also_a_verb_is_read_by_its_place(text, word, is_article):
    assert bool(checked(text, {word: ""})) is is_article


def test_both_articles_are_offered_where_both_fit():
    (finding,) = checked("We saw owl there.", {"owl": "a/the"})
    assert finding.replacements == ("an owl", "the owl")


def test_removal_and_another_article_are_both_offered():
    (finding,) = checked("A useful feedback came.", {"useful": "/the"})
    assert finding.replacements == ("Useful", "The useful")


def test_a_second_choice_does_not_stand_in_for_a_first_that_markup_bars():
    assert checked("We like **a** music here.", {"music": "/the"}, "md") == []


@pytest.mark.parametrize(
    ("text", "word"),
    [("He is in hospital again.", "hospital"), ("At university, I read a lot.", "university")],
)
def test_a_british_phrase_needs_an_article_only_in_american_english(text, word):
    dialects = ("any", "british", "american")
    assert [len(checked(text, {word: "the"}, dialect=one)) for one in dialects] == [0, 0, 1]


def test_a_british_phrase_does_not_cover_a_longer_noun_phrase():
    assert fixed("We ate in hospital canteen.", {"hospital": "the"}).count(" the ") == 1


def test_the_choice_comes_before_the_sound_unless_it_is_a_mere_hint():
    text = "I need a advice."
    assert [f.code for f in checked(text, {"advice": ""})] == ["uncountable"]
    hinting = fake_checker({"advice": ("", "possible")})
    assert [f.code for f in hinting.check(text, level="possible")] == ["sound"]


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("We met many student there.", {"student": "a"}),
        ("We met several student there.", {"student": "the"}),
        ("We met lots of student there.", {"student": "a"}),
        ("Student are busy.", {"student": "a"}),
        ("A results is clear.", {"results": ""}),
        ("They are good teachers.", {"good": "a"}),
        ("They saw the children there.", {"children": "a"}),
        ("I lost my keys.", {"my": "the", "keys": "the"}),
        ("He sits in The Hague.", {"the": "the", "hague": "the"}),
        ('It is a "good" idea.', {"good": "a"}),
        ("Call `close` and wait.", {"\ufffc": "the"}),
        ("Chlorophyll a absorbs light.", {"absorbs": ""}),
    ],
)
def test_no_engine_may_suggest_it(text, wants):
    assert checked(text, wants) == []


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Few years ago we left.", "few", "A few years ago we left."),
        ("We walked further 20 miles.", "further", "We walked a further 20 miles."),
        ("It is series of steps.", "series", "It is a series of steps."),
        ("Then user clicks the button.", "user", "Then a user clicks the button."),
        ("We met once in while.", "while", "We met once in a while."),
        ("It is `Error` object.", "\ufffc", "It is an `Error` object."),
    ],
)
def test_a_is_allowed_where_it_only_looks_wrong(text, word, expected):
    assert fixed(text, {word: "a"}) == expected


def test_of_two_places_for_one_article_the_likelier_is_taken():
    findings = checked("It is big dog.", {"big": "a", "dog": ("a", "likely")})
    assert [f.replacements for f in findings] == [("a big",)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Path to sun", 0),
        ("- Path to sun\n- Other", 0),
        ("- We saw sun.\n- Other", 1),
        ("- We saw sun. Path to sun", 1),
        ("We saw sun:", 1),
        ("It was late. We saw sun", 1),
    ],
)
@pytest.mark.parametrize("input_format", ["txt", "md"])
def test_only_fragments_may_omit_articles(text, count, input_format):
    assert len(checked(text, {"sun": "the"}, input_format)) == count


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»"])
def test_quotations_are_reported_but_not_fixed(marks):
    text = f"She said {marks[0]}I don't see sun. It's a error.{marks[1]} We see sun."
    assert [f.fixable for f in checked(text, {"sun": "the"})] == [False, False, True]
    assert fixed(text, {"sun": "the"}) == text.replace("We see", "We see the")


@pytest.mark.parametrize("stray", ['He said "well.', "It is 'tis.", 'So. "', 'A 5" nail.'])
def test_a_stray_quote_silences_nothing(stray):
    text = f'{stray}\nWe see sun.\nThe boys\' toys are "new" here.\nWe see sun.'
    assert [f.fixable for f in checked(text, {"sun": "the"})] == [True, True]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ich denke oft an meine Mutter und an Sun.",
        "Ela vai a escola com Sun todos os dias.",
        "Vamos a estudiar con Sun.",
        "Il a une voiture et Sun a un vélo.",
        "Petr a Eva jedou do Sun zítra ráno.",
        "Ez a alma nagyon finom, Sun.",
        "Мы видели Sun вчера вечером.",
    ],
)
def test_other_languages_are_left_alone_sentence_by_sentence(sentence):
    assert checked(sentence, {"sun": "the"}) == []
    text = f"We saw sun. {sentence} Look at sun."
    assert fixed(text, {"sun": "the"}) == f"We saw the sun. {sentence} Look at the sun."


@pytest.mark.parametrize(
    "text",
    [
        "Sun rose.",
        "Tom saw sun.",
        "Zorblax's sun.",
        "See sun (Li et al., 2010; Wu et al., 2012)!",
        "Bright sun, café.",
        "Bright sun per se.",
    ],
)
def test_short_english_is_still_english(text):
    assert len(checked(text, {"sun": "the"})) == 1


def test_restore_fills_every_gap_headings_too():
    checker = fake_checker({"owl": "a", "sun": ("the", "possible"), "moon": "a"})
    text = "Owl in sun\r\n\r\nowl saw sun and the moon.\r\n"
    assert checker.restore(text) == "An owl in the sun\r\n\r\nAn owl saw the sun and the moon.\r\n"


@pytest.mark.parametrize(
    ("comment", "expected"),
    [("ignore", "sun"), ("ignore missing", "sun"), ("ignore sound", "the sun")],
)
def test_restore_heeds_ignore_comments(comment, expected):
    restored = fake_checker({"sun": "the"}).restore(f"We saw sun. [anthe: {comment}]\nWe saw sun.")
    assert restored == f"We saw {expected}. [anthe: {comment}]\nWe saw the sun."


def test_restore_heeds_the_settings():
    checker = fake_checker(
        {"acme": "the", "sun": "the"},
        names_without_article=["Acme"],
        names_with_the=["Grid"],
        ignore=["in sun"],
    )
    restored = checker.restore("We put Acme on Grid, on our Grid and in sun.")
    assert restored == "We put Acme on the Grid, on our Grid and in sun."


def test_an_engine_may_abstain():
    class Silent(FakePredictor):
        def predict(self, passages, task):
            return [rows * np.nan for rows in super().predict(passages, task)]

    checker = Checker(Silent())
    assert checker.check("We saw sun.") == []
    assert checker.restore("We saw sun.") == "We saw sun."
