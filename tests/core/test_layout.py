import pytest
from support import checked, fixed

from anthe.formats import read


@pytest.mark.parametrize(
    ("input_format", "text", "expected"),
    [
        ("md", "**Sun is up.**", "**The sun is up.**"),
        ("md", "It is day. *Sun is up*. Go out.", "It is day. *The sun is up*. Go out."),
        ("md", "**Sun:** it is up.", "**The sun:** it is up."),
        ("md", "**Sun is *really* up,\nas it was.**", "**The sun is *really* up,\nas it was.**"),
        ("rst", "**Sun is up.** Go out.", "**The sun is up.** Go out."),
        ("html", "<p><b>Sun is up.</b></p>", "<p><b>The sun is up.</b></p>"),
        ("tex", r"\emph{Sun is up.} Go out.", r"\emph{The sun is up.} Go out."),
        ("md", "**Sun** is *up.*", "The **sun** is *up.*"),
        ("md", "We saw **sun rise.**", "We saw the **sun rise.**"),
        ("md", "[Sun is up.](u)", "The [sun is up.](u)"),
    ],
)
def test_only_an_emphasis_of_the_whole_sentence_takes_the_article_in(input_format, text, expected):
    known = "\n\nWe like the sun.\n"
    assert fixed(text + known, {"sun": "the"}, input_format) == expected + known


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("On a error\n==========", "On a error\n=========="),
        ("On a error\r\n==========\r", "On a error\r\n==========\r"),
        ("On a error\n===========", "On an error\n==========="),
        ("On an fault\n===========", "On a fault\n==========="),
        ("~~~~~~~~~~~\n On a error\n~~~~~~~~~~~", "~~~~~~~~~~~\n On a error\n~~~~~~~~~~~"),
        ("A owl and a egg\n================", "An owl and a egg\n================"),
    ],
)
def test_a_title_does_not_outgrow_its_underline_unasked(title, expected):
    assert checked(f"{title}\n", input_format="rst")
    assert fixed(f"{title}\n", input_format="rst") == f"{expected}\n"


@pytest.mark.parametrize("input_format", ["md", "txt"])
def test_elsewhere_an_underline_may_be_short(input_format):
    assert fixed("On a error\n==========\n", None, input_format) == "On an error\n==========\n"


def test_an_ignore_comment_in_plain_text_reads_as_a_space():
    (block,) = read("So[anthe:off]be it.", "txt").blocks
    assert block.text == "So be it."
    assert [segment.verbatim for segment in block.segments] == [True, False, True]
