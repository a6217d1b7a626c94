"""What holds whatever the format."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import MARKUP_FORMATS, assert_exact_map
from support import checked, fake_checker, fixed, load_cases, without_articles

from anthe import AntheError, formats
from anthe.edits import apply_edits
from anthe.limits import MAX_NESTING

WANTS = {"sun": "the", "advice": "", "dog": "a"}
SENTENCES = [
    "We ate a {apple} today.",
    "It was an\n{big} mistake.",
    "They watched {sun} rise.",
    "{Sun} is hot.",
    "She gave me an {advice} on it.",
    "The {advice} is cheap.",
    "He has {dog} at home.",
    "Close the the {door} now.",
    "Nothing is {wrong} in Zürich 😀.",
    "See https://example.org/a/the for a {example} of it.",
]
EMPHASES = {
    "txt": ["%s"],
    "md": ["%s", "*%s*", "[%s](x)", "<b>%s</b>"],
    "rst": ["%s", "**%s**", "`%s <x>`_"],
    "html": ["%s", "<em>%s</em>", '<a href="x">%s</a>'],
    "tex": ["%s", r"\emph{%s}", r"{\bf %s}"],
}
UNTOUCHABLE = {
    "md": ["```\n%s\n```", "`%s`", "$$%s$$", "<!-- %s -->"],
    "rst": [".. code:: c\n\n   %s", "``%s``", ":math:`%s`", ".. %s"],
    "html": ["<pre>%s</pre>", "<code>%s</code>", r"\(%s\)", '<b title="%s"></b>'],
    "tex": ["\\begin{verbatim}\n%s\n\\end{verbatim}", r"\verb|%s|", "$%s$", "%% %s"],
}
COMMENTS = {"md": "<!-- %s -->", "html": "<!-- %s -->", "rst": ".. %s", "tex": "%% %s"}
MARKS = [
    *"\\{}[]()<>$%&#*_`|~:-=+!\"' \t\n\r\ufeffé",
    *(
        "\n\n",
        "a ",
        "the ",
        "sun",
        ".. ",
        "::",
        "```",
        "$$",
        "{{",
        "<p>",
        "</p>",
        "<code>",
        "&amp;",
    ),
    *(
        "\\emph",
        "\\verb",
        "\\begin{",
        "\\end{",
        "\\footnote",
        "\\def\\x",
        "\\x",
        "\\item",
        "tabular}",
    ),
]
CODE = "a item of the the sun"


def paragraphs(texts, input_format):
    return "".join(f"<p>{t}</p>\n" if input_format == "html" else f"{t}\n\n" for t in texts)


def marked(sentence, emphasis):
    before, _, rest = sentence.partition("{")
    word, _, after = rest.partition("}")
    return before + emphasis % word + after


@st.composite
def documents(draw, input_format):
    sentence = st.builds(
        marked, st.sampled_from(SENTENCES), st.sampled_from(EMPHASES[input_format])
    )
    code = st.sampled_from(UNTOUCHABLE[input_format]).map(lambda form: form % CODE)
    source = paragraphs(draw(st.lists(sentence | code, min_size=1, max_size=6)), input_format)
    line_end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return draw(st.sampled_from(["", "\ufeff"])) + source.replace("\n", line_end)


@pytest.mark.parametrize(
    "case",
    [c for c in load_cases("markup", "untouchable", "telegraphic") if c["format"] != "txt"],
    ids=lambda case: case["id"],
)
def test_cases(case):
    """The engine here wants an article in each telegraphic case."""
    nouns = ["new", "temperature", "output", "proxy", "remote", "item", "birth", "settings"]
    wants = dict.fromkeys(nouns, "the") if case["kind"] == "telegraphic" else None
    assert fixed(case["text"], wants, case["format"]) == case["expected"]


@pytest.mark.parametrize("input_format", MARKUP_FORMATS)
@given(data=st.data())
def test_fix_changes_only_the_reported_spans_and_only_once(input_format, data):
    source = data.draw(documents(input_format))
    findings = checked(source, WANTS, input_format)
    result = fixed(source, WANTS, input_format)
    assert result == apply_edits(source, [(f, f.replacements[0]) for f in findings])
    assert without_articles(result) == without_articles(source)
    assert result.count(CODE) == source.count(CODE)
    assert fixed(result, WANTS, input_format) == result


@pytest.mark.parametrize("input_format", MARKUP_FORMATS)
@given(data=st.data())
def test_the_same_prose_gives_the_same_findings(input_format, data):
    sentences = data.draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5))
    emphasis = data.draw(st.sampled_from(EMPHASES[input_format]))

    def findings(own_format, emphasis):
        source = paragraphs([marked(sentence, emphasis) for sentence in sentences], own_format)
        return [(f.code, f.level, f.message) for f in checked(source, WANTS, own_format)]

    assert findings(input_format, emphasis) == findings("txt", "%s")


@pytest.mark.parametrize("input_format", MARKUP_FORMATS)
@given(pieces=st.lists(st.sampled_from(MARKS), min_size=10, max_size=60))
def test_any_jumble_of_marks_has_an_exact_map(input_format, pieces):
    assert_exact_map(formats.read("".join(pieces), input_format))


@pytest.mark.parametrize(
    ("input_format", "source"),
    [
        ("tex", r"\IEEEPARstart\footnote{word}"),  # the first argument takes the second
        ("md", "word <code>**<li>**"),  # emphasis opens inside code that is left open
    ],
)
def test_what_fuzzing_found(input_format, source):
    assert_exact_map(formats.read(source, input_format))


@pytest.mark.parametrize("input_format", MARKUP_FORMATS)
@pytest.mark.parametrize(
    ("comments", "left"),
    [
        ({}, ["apple", "egg", "owl"]),
        ({1: "anthe: ignore"}, ["apple", "owl"]),
        ({0: "anthe: off", 2: "anthe: on"}, ["owl"]),
        ({2: "anthe: ignore-file sound"}, []),
        ({0: "anthe: ignore-file doubled"}, ["apple", "egg", "owl"]),
    ],
)
def test_ignore_comments(input_format, comments, left):
    source = ""
    for number, noun in enumerate(["apple", "egg", "owl"]):
        if number in comments:
            source += COMMENTS[input_format] % comments[number] + "\n\n"
        source += paragraphs([f"It is a {noun}."], input_format)
    findings = fake_checker().check(source, input_format=input_format)
    assert [source[f.end :].partition(".")[0].strip() for f in findings] == left


@pytest.mark.parametrize(
    ("input_format", "opener", "closer"),
    [("md", "> ", ""), ("rst", "- ", ""), ("html", "<ul>", ""), ("tex", r"\footnote{", "}")],
)
def test_nesting_has_a_limit(input_format, opener, closer):
    def nested(depth):
        return opener * depth + "It is a apple." + closer * depth

    assert len(checked(nested(MAX_NESTING - 5), input_format=input_format)) == 1
    with pytest.raises(AntheError, match=f"limit of {MAX_NESTING} levels"):
        formats.read(nested(5000), input_format)


def test_formats_by_name_and_extension():
    assert [formats.format_of(name) for name in ("a.MD", "a.tex", "a.py")] == ["md", "tex", None]
    with pytest.raises(AntheError, match="'pdf'"):
        formats.read("", "pdf")
