import pytest
from support import checked

from anthe import AntheError

BAD = "It is a error in the the text."


def lines_and_codes(*lines):
    return [(finding.line, finding.code) for finding in checked("\n".join(lines))]


def test_a_comment_covers_its_own_line():
    assert lines_and_codes(f"{BAD} [anthe: ignore]", BAD) == [(2, "sound"), (2, "doubled")]


def test_a_comment_alone_covers_the_next_line_with_text():
    assert lines_and_codes("[anthe: ignore sound -- a quote]", "", BAD, "A owl.") == [
        (3, "doubled"),
        (4, "sound"),
    ]


def test_regions_end_code_by_code():
    lines = ["[anthe: off sound, doubled]", BAD, "[anthe: on sound]", BAD, "[anthe: on]", BAD]
    assert lines_and_codes(*lines) == [(4, "sound"), (6, "sound"), (6, "doubled")]


def test_a_region_left_open_runs_to_the_end():
    assert lines_and_codes("A owl.", "[anthe: off]", BAD) == [(1, "sound")]


def test_a_file_comment_works_from_anywhere():
    assert lines_and_codes(BAD, "[anthe: ignore-file doubled]") == [(1, "sound")]


def test_a_general_code_covers_its_kind():
    assert checked("We saw sun. [anthe: ignore missing]", {"sun": "the"}) == []


@pytest.mark.parametrize(("comment", "named"), [("ignroe", "ignroe"), ("off suond", "suond")])
def test_a_misspelt_comment_is_an_error(comment, named):
    with pytest.raises(AntheError, match=f"line 2.*'{named}'"):
        checked(f"Fine.\n[anthe: {comment}]")


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("Anthe: Ignore", []),
        ("Anthe: Off", []),
        ("anthe: ignore SOUND", ["doubled"]),
        ("anthe: ignore[sound]", ["doubled"]),
        ("anthe: ignore: doubled", ["sound"]),
        ("Anthe: on the whole, well done", ["sound", "doubled"]),
    ],
)
def test_a_comment_as_people_type_it(comment, left):
    findings = checked(f"<!-- {comment} -->\n{BAD}", input_format="md")
    assert [finding.code for finding in findings] == left
