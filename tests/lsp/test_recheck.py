from hypothesis import given
from hypothesis import strategies as st
from support import FakePredictor

from anthe import Checker, Level, Settings, formats
from anthe.lsp.recheck import Recheck

WANTS = {"dog": "the", "rust": "the"}
FILLER = "It was all quiet and nothing happened. " * 7
PARAGRAPHS = st.sampled_from(
    [
        FILLER,
        FILLER * 3,
        "We met a dog there.",
        "Then dog barked.",
        "# Then dog barked.",
        "> Then dog barked.",
        "Rust is fine.",
        "We write it in Rust.",
        "It is a `int` value.",
        "It is a `float` value.",
        "<!-- anthe: off -->",
    ]
)


@given(st.lists(PARAGRAPHS, max_size=12), st.lists(st.tuples(st.integers(0, 12), PARAGRAPHS)))
def test_a_recheck_finds_what_a_first_check_would(paragraphs, edits):
    predictor = FakePredictor(WANTS)
    recheck = Recheck(lambda: predictor, Settings())
    for number, (place, paragraph) in enumerate(edits):
        paragraphs[place : place + number % 2] = [paragraph]
        document = formats.read("\n\n".join(paragraphs), "md")
        assert recheck.findings(document, Level.LIKELY) == Checker(predictor).check_document(
            document
        )


def test_a_mention_follows_its_paragraph_when_text_is_added_above():
    predictor = FakePredictor(WANTS)
    recheck = Recheck(lambda: predictor, Settings())
    text = f"{FILLER * 5}\n\nWe met a dog there.\n\nThen dog barked."
    recheck.findings(formats.read(text, "md"), Level.LIKELY)
    text = f"A new start.\n\n{text}"
    (mention,) = recheck.findings(formats.read(text, "md"), Level.LIKELY)[-1].related
    assert text[mention.start : mention.end] == "a dog"
    assert "Then dog barked." not in [passage.text for passage in predictor.calls[-1]]
