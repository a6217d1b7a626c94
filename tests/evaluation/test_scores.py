import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import fake_checker

from anthe import AntheError
from anthe.cli import main
from anthe.engines.thresholds import EditKind
from anthe.evaluation.candidates import run_trial
from anthe.evaluation.correction import Counts, as_one_file, score_corrector
from anthe.evaluation.m2 import Sentence, parse_m2, read_m2
from anthe.evaluation.restoration import score_restoration, strip_articles

M2 = """\
S It is one of biggest towns , is n't it ?
A 4 4|||M:DET|||the|||REQUIRED|||-NONE-|||0

S I like the music and a teas .
A 2 3|||U:DET|||-NONE-|||REQUIRED|||-NONE-|||0
A 5 7|||R:OTHER|||the tea|||REQUIRED|||-NONE-|||0
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_m2_is_read_as_typed_text(tmp_path, line_end):
    (tmp_path / "a.m2").write_text(M2, encoding="utf-8-sig", newline=line_end)
    assert read_m2(tmp_path / "a.m2") == [
        Sentence(
            "It is one of biggest towns, isn't it?", ("It is one of the biggest towns, isn't it?",)
        ),
        Sentence(
            "I like the music and a teas.",
            ("I like music and the tea.", "I like the music and a teas."),
        ),
    ]


@pytest.mark.parametrize("line", ["plain text", "A 1 2|||short", "A x y|||a|||b|||c|||d|||0"])
def test_a_malformed_line_is_named(line):
    with pytest.raises(AntheError, match=r"^gold:2: "):
        parse_m2(f"S A sentence .\n{line}\n", "gold")


def test_edits_are_counted_by_kind_against_the_best_reference():
    def fix(text):
        return text.replace("the music", "music").replace("biggest", "a biggest")

    score = score_corrector(parse_m2(M2), fix)
    assert score.total == Counts(right=1, wrong=1, missed=2)
    assert score.by_kind == {
        EditKind.MISSING: Counts(0, 1, 1),
        EditKind.UNNECESSARY: Counts(1, 0, 0),
        EditKind.REPLACED: Counts(0, 0, 1),
    }
    assert score.total.f05 == pytest.approx(100 * 1.25 * (1 / 2) * (1 / 3) / (0.25 / 2 + 1 / 3))


@pytest.mark.parametrize("name", ["conll13", "tetra"])
def test_totals_equal_those_of_the_reference_scorer(shared_data, tmp_path, name):
    def tool(*arguments):
        command = [sys.executable, "-Xutf8", shared_data.parent / "tools" / "score_articles.py"]
        return subprocess.check_output([*command, *arguments], encoding="utf-8")

    def fix(text):
        return text.replace(" of the ", " of ").replace(" in ", " in the ")

    gold = shared_data / "learner" / f"{name}.m2"
    sentences = read_m2(gold)
    assert as_one_file(sentences) == tool("source", gold)
    (tmp_path / "fixed").write_text(fix(as_one_file(sentences)), encoding="utf-8")
    counts = re.findall(r"(?:right|wrong|missed) (\d+)", tool("score", gold, tmp_path / "fixed"))
    assert score_corrector(sentences, fix).total == Counts(*map(int, counts))


def test_a_trial_marks_each_doubt():
    predictor = fake_checker(
        {"biggest": "the", "towns": ("the", "possible"), "music": "a"}
    ).predictor
    trial = run_trial(predictor, parse_m2(M2))
    assert [(one.change, one.right, one.line) for one in trial.candidates] == [
        ("none to the", True, 0),
        ("the to a", False, 1),
    ]
    assert trial.candidates[0].log_odds == pytest.approx(7.6, abs=0.01)


def test_stripping_leaves_no_trace():
    text = "The cat saw an iPad. A state-of-the-art Q&A ended."
    assert strip_articles(text) == "Cat saw iPad. State-of-the-art Q&A ended."


def test_restoration_errors():
    score = score_restoration("The cat ate an egg in a bed now.", "A cat ate a egg in bed the now.")
    assert (score.swaps, score.insertions, score.deletions) == (1, 1, 1)
    assert score.accuracy == 50
    assert score.errors_per_100_words == pytest.approx(100 * 3 / 9)


def test_the_command_scores_both_tasks(tmp_path):
    (tmp_path / "gold.m2").write_text(M2.split("\n\n")[0])
    (tmp_path / "clean.txt").write_text("It is one of the biggest towns.\n")
    paths = [str(tmp_path / "gold.m2"), str(tmp_path / "clean.txt")]
    correction, restoration = json.loads(
        CliRunner().invoke(main, ["evaluate", "--format", "json", *paths]).stdout
    )
    assert correction["missing"]["right"] == 1
    assert restoration["errors"] == 0
    assert "F0.5 100.0" in CliRunner().invoke(main, ["evaluate", *paths]).stdout


def test_the_command_names_a_missing_file(tmp_path):
    result = CliRunner().invoke(main, ["evaluate", str(tmp_path / "none.m2")])
    assert result.exit_code == 2
    assert "none.m2: No such file" in result.stderr
