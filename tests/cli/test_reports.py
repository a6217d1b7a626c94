import json
import os
import re
from pathlib import Path

import pytest

from anthe.checks.rules import RULES

GOLDEN = Path(__file__).parent / "golden"
SAMPLE = """\
It took a hour before clouds hid sun.

She walks with dog every day, and she never has a
answer. He said: "It was an problem for all of us."

We sat and talked about the wind and the rain for a very long time, and then ate a \
apple and a pear, and went on talking about the wind and the rain until it was dark.
"""


@pytest.mark.parametrize(
    ("golden", "arguments", "exit_code"),
    [
        ("check.txt", ["check", "--statistics"], 1),
        ("check.json", ["check", "-q", "--format", "json"], 1),
        ("check.github", ["check", "-q", "--format", "github"], 1),
        ("fix.diff", ["fix", "--diff"], 0),
    ],
)
def test_golden_output(anthe, write, golden, arguments, exit_code):
    """After a deliberate change, run with UPDATE_GOLDEN=1 and read the diff."""
    result = anthe(*arguments, str(write("sample.txt", SAMPLE)))
    if os.environ.get("UPDATE_GOLDEN"):
        (GOLDEN / golden).write_bytes(result.output.encode())
    assert result.output == (GOLDEN / golden).read_text(encoding="utf-8")
    assert result.exit_code == exit_code


def test_sarif_places_a_finding_and_its_fix(anthe, write):
    write("my notes.txt", "😀 She never has a\nanswer.\n")
    (run,) = json.loads(anthe("check", "--format", "sarif", "my notes.txt").stdout)["runs"]
    (result,) = run["results"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == list(RULES)
    assert (result["ruleId"], result["level"]) == ("sound", "error")
    (change,) = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"] == {"uri": "my%20notes.txt"}
    assert change["replacements"] == [
        {
            "deletedRegion": {"startLine": 1, "startColumn": 17, "endLine": 1, "endColumn": 18},
            "insertedContent": {"text": "an"},
        }
    ]


def test_json_is_one_array_whatever_happens(anthe, write):
    write("clean.txt", "All is well.\n")
    assert json.loads(anthe("check", "--format", "json", "clean.txt").stdout) == []
    write("wrong.txt", "It took a hour.\n")
    result = anthe("check", "--format", "json", "--statistics", "gone.txt", "wrong.txt")
    assert [finding["path"] for finding in json.loads(result.stdout)] == ["wrong.txt"]


def test_github_escapes_its_separators(anthe, write):
    write("a,b%.txt", "It took a hour.\n")
    assert "file=a%2Cb%25.txt," in anthe("check", "--format", "github", ".").stdout


def test_colour_only_on_a_terminal_that_wants_it(anthe):
    text = "It took a hour.\n"
    assert "\x1b[" not in anthe("check", "-", input=text).stdout
    assert "\x1b[31m" in anthe("check", "-", input=text, color=True).stdout
    assert "\x1b[" not in anthe("check", "-", input=text, color=True, env={"NO_COLOR": "1"}).stdout


def test_text_cannot_steer_the_terminal(anthe):
    output = anthe("check", "-", input="It took \x1b]0;x\x07 \u202e them a hour.\n").stdout
    assert "a hour" in output
    assert not re.search("[\x1b\x07\u202e]", output)


@pytest.mark.parametrize(("opening", "columns"), [("東京", 4), ("Cafe\u0301", 4), ("So\tit", 5)])
def test_caret_stands_under_the_finding(anthe, opening, columns):
    output = anthe("check", "-", input=f"{opening} took us a hour.\n").stdout
    assert output.splitlines()[2].index("^") == len(" 1 | ") + columns + len(" took us ")


def test_a_long_line_is_cut(anthe):
    padding = "It is so. " * 500
    _, line, carets, _ = anthe(
        "check", "-", input=f"{padding}It took a hour. {padding}"
    ).stdout.splitlines()
    assert len(line) <= 80
    assert line[carets.index("^") :].startswith("a hour")
