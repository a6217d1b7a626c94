import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FakePredictor, checked, fake_checker, fixed, without_articles

from anthe import AntheError, Checker
from anthe.edits import apply_edits
from anthe.formats.text import read
from anthe.gaps import Article


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Purpose of this is clear.", "The purpose of this is clear."),
        ("Goverment of ours is slow.", "The goverment of ours is slow."),
        ("Long-term plan is clear.", "The long-term plan is clear."),
        ("Main Python process is slow.", "The main Python process is slow."),
        ("Netherlands is flat.", "The Netherlands is flat."),
        ("United States is large.", "The United States is large."),
        ("University of Oslo is old.", "The University of Oslo is old."),
        ("English language is hard.", "The English language is hard."),
        ("Rust compiler is strict.", "The Rust compiler is strict."),
        ("Apple team left our Apple.", "The Apple team left our Apple."),
        ("UK is near.", "The UK is near."),
        ("iPhone is new.", "The iPhone is new."),
        ("pH is low.", "The pH is low."),
        ("1990s were calm.", "The 1990s were calm."),
        ("`init` command is slow.", "The `init` command is slow."),
        ("purpose of this is clear.", "the purpose of this is clear."),
        ("DOOR IS NOT OPEN.", "THE DOOR IS NOT OPEN."),
    ],
)
def test_the_capital_moves_to_a_new_article(text, expected):
    first = read(text).blocks[0].text.split()[0]
    assert fixed(text, {first: "the"}) == expected


def test_a_capital_inside_quotes_stays():
    assert fixed('Press "Save" button.', {'"': "the"}) == 'Press the "Save" button.'


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The most people agree.", "most", "Most people agree."),
        ("The iPhones are new.", "iPhones", "iPhones are new."),
        ("The pH matters to us.", "pH", "pH matters to us."),
        ("The élan is good.", "élan", "Élan is good."),
        ('The "free" things are good.', '"', '"Free" things are good.'),
        ("We like the\nmusic here.", "music", "We like\nmusic here."),
        ("We like\r\nthe music here.", "music", "We like\r\nmusic here."),
        ("It is so. The\nmusic is good.", "music", "It is so.\nMusic is good."),
        ("We  like the\u00a0music.", "music", "We  like music."),
    ],
)
def test_an_article_goes_with_one_space(text, word, expected):
    assert fixed(text, {word: ""}) == expected


def test_an_article_alone_on_its_line_is_reported_but_stays():
    text = "We like\nthe\nmusic here."
    assert [f.fixable for f in checked(text, {"music": ""})] == [False]
    assert fixed(text, {"music": ""}) == text


@pytest.mark.parametrize(
    ("input_format", "text", "expected"),
    [
        ("md", "It is **[old](u)** news.", "It is an **[old](u)** news."),
        ("md", "*Old* car is here.", "An *old* car is here."),
        ("html", "<p>It is <em>old</em> car.</p>", "<p>It is an <em>old</em> car.</p>"),
        ("tex", r"It is \emph{old} car.", r"It is an \emph{old} car."),
    ],
)
def test_an_article_goes_in_front_of_markup(input_format, text, expected):
    assert fixed(text, {"old": "a"}, input_format) == expected


@pytest.mark.parametrize(
    ("input_format", "text", "expected"),
    [
        ("md", "We like the *music* here.", "We like *music* here."),
        ("md", "We [like the](u) music here.", "We [like](u) music here."),
        ("md", "We like *the* music here.", "We like *the* music here."),
        ("md", "> We like the\n> music here.", "> We like the\n> music here."),
        ("html", "<p>We like the<br>music.</p>", "<p>We like<br>music.</p>"),
        ("html", "<p>We like the&nbsp;music.</p>", "<p>We like music.</p>"),
        ("tex", "We like the~music here.", "We like music here."),
    ],
)
def test_removal_spares_the_markup(input_format, text, expected):
    assert fixed(text, {"music": ""}, input_format) == expected


def test_a_finding_knows_its_place():
    text = "\ufeffA error.\r\nIt is 😀 a error.\rIt is a error."
    findings = checked(text)
    assert [(f.line, f.column) for f in findings] == [(1, 1), (2, 9), (3, 7)]
    assert [text[f.start : f.end] for f in findings] == ["A", "a", "a"]


def test_edits_refuse_a_text_that_has_changed():
    (finding,) = checked("It is a error.")
    assert apply_edits("It is a error.", [(finding, "an")]) == "It is an error."
    with pytest.raises(AntheError, match="line 1 has changed"):
        apply_edits("So it is a error.", [(finding, "an")])
    with pytest.raises(AntheError, match="overlap"):
        apply_edits("It is a error.", [(finding, "an"), (finding, "the")])


class Contrary(FakePredictor):
    """Never content with the article before "Moon"."""

    def want(self, text, gap):
        if text[gap.word_start : gap.word_end].lower() == "moon":
            return "" if gap.written is Article.THE else "the"
        return super().want(text, gap)


@pytest.mark.parametrize("cycle", ["Moon is up.", "The moon is up.", "I saw the\nmoon rise."])
def test_a_cycle_keeps_the_original_and_the_rest_is_fixed(cycle):
    checker = Checker(Contrary({"sun": "the"}))
    result = checker.fix_source(f"{cycle} We saw sun and a owl.", read)
    assert result.text == f"{cycle} We saw the sun and an owl."
    assert len(result.applied) == 2
    assert len(result.left) == 1
    assert checker.fix(result.text) == result.text


def test_fix_asks_again_only_about_what_it_changed():
    checker = fake_checker({"sun": "the"})
    checker.fix("It was late.\n\nIt was cold.\n\nWe saw sun.")
    first, second = checker.predictor.calls
    assert [passage.context for passage in first] == ["", "It was late.", "It was cold."]
    assert [passage.text for passage in second] == ["We saw the sun."]


def test_fix_takes_the_certain_and_reports_the_rest():
    result = fake_checker({"sun": ("the", "likely")}).fix_source("A owl saw sun.", read)
    assert result.text == "An owl saw sun."
    assert [(f.original, f.start) for f in result.left] == [("sun", 11)]


WORDS = 'a an the The A owl Owl sun Sun music Music dog is saw my this MRI `x` "it" (it) it. - >'
SPACES = [" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\u00a0"]
PIECES = st.tuples(st.sampled_from(WORDS.split()), st.sampled_from(SPACES))
TEXTS = st.lists(PIECES, max_size=25).map(lambda pieces: "".join(map("".join, pieces)) + "here.")
WANTS = {"sun": "the", "music": "", "dog": "a", "owl": "a/the"}


@given(st.sampled_from(["", "\ufeff"]), TEXTS)
def test_fix_changes_only_articles_and_settles(mark, text):
    result = fixed(mark + text, WANTS)
    assert result == mark + fixed(text, WANTS)
    assert without_articles(result.replace("\u00a0", " ")) == without_articles(
        mark + text.replace("\u00a0", " ")
    )
    assert fixed(result, WANTS) == result


@given(st.text(max_size=60), TEXTS)
def test_findings_are_ordered_spans_of_any_text(noise, text):
    source, end = noise + text + noise, 0
    for finding in checked(source, WANTS):
        assert end <= finding.start < finding.end
        assert source[finding.start : finding.end] == finding.original
        assert finding.original not in finding.replacements
        end = finding.end
