import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, checked, fixed

from anthe.formats.text import read
from anthe.gaps import OPAQUE

MAIL = (CASES / "mail.txt").read_text(encoding="utf-8")


def blocks(source):
    return [(block.role.value, block.text) for block in read(source).blocks]


@given(st.integers(30, 100), st.sampled_from(["\n", "\r\n", " \n"]))
def test_wrapped_text_reads_as_unwrapped(width, line_end):
    paragraphs = [line for line in MAIL.splitlines() if len(line) > 100]
    paragraphs.append("You must (a) visit The Hague - or Mount Fuji - and (b) sign It twice. " * 3)
    wrapped = [line_end.join(textwrap.wrap(own, width)) for own in paragraphs]
    assert blocks("\n\n".join(wrapped)) == blocks("\n\n".join(paragraphs))


def test_headings_lists_and_headers():
    source = (
        "Subject: Change of date\nTo: me\n\n"
        "Plan for week\n=====\n"
        "Introduction\nPeople often ask what we do, and this is the answer.\nThings to do\n"
        "- Buy milk\n  And bread\n2. Go home.\nThat is all.\n"
    )
    assert blocks(source) == [
        ("heading", "Subject: Change of date"),
        ("heading", "To: me"),
        ("heading", "Plan for week"),
        ("heading", "Introduction"),
        ("body", "People often ask what we do, and this is the answer."),
        ("heading", "Things to do"),
        ("list item", "Buy milk And bread"),
        ("list item", "Go home."),
        ("body", "That is all."),
    ]


@pytest.mark.parametrize(
    "token",
    [
        "https://example.org/a/the_the?a=b",
        "www.example.org",
        "me@example.org",
        "/etc/a",
        "~/notes",
        "docs/a.txt",
        r"C:\Users\a",
        "`a error`",
        "``a\nerror``",
    ],
)
def test_code_addresses_and_paths_are_opaque(token):
    assert blocks(f"See ({token}), and/or {token}.") == [
        ("body", f"See ({OPAQUE}), and/or {OPAQUE}.")
    ]


@pytest.mark.parametrize(
    "theirs",
    [
        "> It is a error.\n>> the the\n",
        "-- \nAnn, a engineer\n\nThis is a electronic mail.\n",
        "--\nAnn, a engineer\n",
        "```\nprint a error\n```\n",
    ],
)
def test_quoted_mail_signatures_and_listings_are_left_alone(theirs):
    assert fixed(f"It is a error.\n{theirs}") == f"It is an error.\n{theirs}"


@pytest.mark.parametrize("odd", ["--", "-- ", "> so", '"', "```", "`so", "(", "- so", "-----"])
def test_an_odd_line_affects_no_other(odd):
    lines = ["We saw sun and a owl."] * 50
    findings = checked("\n".join([*lines, odd, *lines]), {"sun": "the"})
    assert sum(finding.fixable for finding in findings) == 200


@pytest.mark.parametrize("source", ["", "\ufeff", " \n\r\n\t"])
def test_nothing_to_read(source):
    assert blocks(source) == []


@given(st.text(alphabet="aA \n\r\t.`>-/\ufeff\x0c\u2028", max_size=60))
def test_the_map_is_exact(source):
    position = 0
    for block in read(source).blocks:
        assert "\n" not in block.text and "\r" not in block.text
        for segment in block.segments:
            assert position <= segment.source_start < segment.source_end
            position = segment.source_end
            if segment.verbatim:
                own = source[segment.source_start : segment.source_end]
                assert block.text[segment.start : segment.end] == own
