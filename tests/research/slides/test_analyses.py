from anthe.gaps import Article
from anthe.research.slides.attention import Snippet, attention_page
from anthe.research.slides.gains import fixed_expressions, group_phrases
from anthe.research.slides.samples import Sample


def saw(*phrases):
    return "".join(f"(S (VP (VBD saw) (NP (DT the) {phrase})) (. .))" for phrase in phrases)


def test_gains_fall_into_the_slides_four_groups(document):
    fixed = fixed_expressions([document(saw(*["(NN light)"] * 3, "(NN car)"))])
    text = saw("(NN light)", "(NNP Alps)", "(NN car)", "(NN car)", "(NN automobile)", "(NN wheel)")
    chosen = [True, True, False, True, True, True]
    assert list(group_phrases([document(text)], chosen, fixed)) == [
        "fixed expression",
        "fixed expression",
        "duplicate head noun",
        "synonym",
        "needs understanding",
    ]


def test_a_noun_beyond_the_extended_context_is_no_duplicate(document):
    text = saw("(NN car)", *["(NN tree)"] * 20, "(NN car)")
    assert list(group_phrases([document(text)], [False] * 21 + [True], {})) == [
        "needs understanding"
    ]


def test_the_attention_page_shades_by_weight_and_keeps_text_as_text():
    sample = Sample([("<b>", "NN"), ("", "DT"), ("mediator", "NN")], local=2)
    page = attention_page({"Clean": [Snippet(sample, [0.2, 0.4, 0.4], Article.THE)]})
    assert '"earlier" title="0.200" style="background: rgb(255 150 0 / 0.50)">&lt;b&gt;<' in page
    assert '"local" title="0.400" style="background: rgb(255 150 0 / 1.00)">mediator<' in page
    assert "<em>the</em>" in page
