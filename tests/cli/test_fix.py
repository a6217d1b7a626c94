import errno
import os
import stat
import zipfile
from pathlib import Path

import docx
import pytest

WRONG, RIGHT = "It took a hour.\n", "It took an hour.\n"
THREE = "It took a hour.\n\nShe has dog.\n\nWe saw a owl.\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


@pytest.mark.parametrize(
    "layout", ["{}", "\ufeffSo.\r\n\r\n{}\r\n", "So.\r\r{}\r", "So.  \n\n\n{}\t\n\n"]
)
def test_only_the_article_changes(anthe, write, layout):
    before, after = (layout.format(text.strip()).encode() for text in (WRONG, RIGHT))
    assert anthe("fix", "-", input=before).stdout_bytes == after
    file = write("a.txt", before)
    assert anthe("fix", "a.txt").exit_code == 0
    assert file.read_bytes() == after


def test_a_clean_file_is_not_rewritten(anthe, write):
    file = write("a.txt", RIGHT)
    os.utime(file, (0, 0))
    anthe("fix", "a.txt")
    assert file.stat().st_mtime == 0


def test_it_says_what_it_left(anthe, write):
    file = write("a.txt", THREE)
    assert anthe("fix", "a.txt").stderr.splitlines() == [
        "a.txt: 2 fixed",
        "Checked 1 file: fixed 2 findings in 1.",
        "Left 1 less certain finding. To review, run again with `--interactive --level likely`.",
    ]
    assert "Left" not in anthe("fix", "a.txt", "--level", "likely").stderr
    assert "has a dog" in file.read_text()


def test_a_program_is_not_edited_as_prose(anthe, write):
    file = write("a.py", WRONG)
    assert "--input-format" in anthe("fix", "a.py").stderr
    assert file.read_text() == WRONG
    anthe("fix", "a.py", "--input-format", "txt")
    assert file.read_text() == RIGHT


def test_word_gets_tracked_changes(anthe):
    essay = docx.Document()
    essay.add_paragraph("It took a hour.")
    essay.save("essay.docx")
    assert "+It took an hour." in anthe("fix", "--diff", "essay.docx").stdout
    assert "as tracked changes" in anthe("fix", "essay.docx").stderr
    with zipfile.ZipFile("essay.docx") as package:
        assert b'w:author="anthe"' in package.read("word/document.xml")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_diff_applies(anthe, write, git, end):
    text = "\ufeff" + end.join(["It took a hour.", *["So it is."] * 9, "We saw a owl.", "So."])
    file = write("my notes.txt", text)
    patch = anthe("fix", "--diff", ".").stdout_bytes
    assert file.read_bytes() == text.encode()
    git("apply", "-p0", input=patch)
    assert file.read_bytes() == text.replace(" a ", " an ").encode()


@posix
def test_mode_and_links_survive(anthe, write):
    target = write("real/a.txt", WRONG)
    target.chmod(0o640)
    os.utime(target, (0, 0))
    Path("link.txt").symlink_to(target)
    anthe("fix", "link.txt")
    assert Path("link.txt").is_symlink()
    assert target.read_text() == RIGHT
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert target.stat().st_mtime > 0


@pytest.mark.parametrize("flags", ["-q", "-qi"])
def test_a_read_only_file_is_left(anthe, write, flags):
    file = write("a.txt", WRONG)
    file.chmod(0o444)
    result = anthe("fix", flags, "a.txt")
    assert (result.exit_code, result.stderr) == (2, "error: a.txt: read-only; left as it was\n")
    assert file.read_text() == WRONG


@pytest.mark.parametrize(
    ("failure", "exit_code", "said"),
    [
        (OSError(errno.ENOSPC, "No space left"), 2, "No space"),
        (KeyboardInterrupt, 130, "Interrupted"),
    ],
)
def test_a_failed_write_costs_nothing(anthe, write, monkeypatch, failure, exit_code, said):
    def fail(descriptor):
        raise failure

    file = write("a.txt", WRONG)
    monkeypatch.setattr(os, "fsync", fail)
    result = anthe("fix", "a.txt")
    assert result.exit_code == exit_code
    assert said in result.stderr
    assert file.read_text() == WRONG
    assert list(Path().iterdir()) == [file]


def test_a_file_saved_meanwhile_is_left(anthe, write, predictor):
    file = write("a.txt", WRONG)
    predictor.want = lambda text, gap: write("a.txt", "Newer words.") and None
    result = anthe("fix", "a.txt")
    assert result.exit_code == 2
    assert "changed by another program" in result.stderr
    assert file.read_text() == "Newer words."


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("y\ny\ny\n", ["an hour", "a dog", "an owl"]),
        ("n\n2\ny\n", ["a hour", "the dog", "an owl"]),
        ("what\n\n2\nY\nq\ny\n", ["an hour", "has dog", "a owl"]),
        ("n\ny\n", ["a hour", "a dog", "a owl"]),
    ],
)
def test_interactive(anthe, write, answers, expected):
    file = write("a.txt", THREE)
    assert anthe("fix", "-i", "--level", "likely", "a.txt", input=answers).exit_code == 0
    assert [" ".join(line.split()[-2:]) for line in file.read_text().split(".")[:3]] == expected


def test_an_interrupt_keeps_the_answers_given(anthe, write, monkeypatch):
    answers = ["1"]

    def ask(*arguments):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("anthe.cli.questions.Interview._ask", ask)
    file = write("a.txt", THREE)
    assert anthe("fix", "-i", "a.txt").exit_code == 130
    assert file.read_text() == THREE.replace("a hour", "an hour")


def test_always_ignore_holds_now_and_later(anthe, write):
    write("docs/a.txt", WRONG * 2)
    write("docs/b.txt", WRONG)
    assert anthe("fix", "-i", "docs", input="i\n").stdout.count("Fix it?") == 1
    assert "a hour" in Path("anthe.toml").read_text()
    assert anthe("check", "docs").exit_code == 0


@pytest.mark.parametrize("arguments", [["-i", "-"], ["-i", "--diff", "."], [""]])
def test_impossible_requests(anthe, write, arguments):
    file = write("a.txt", WRONG)
    assert anthe("fix", *arguments, input="y\n").exit_code == 2
    assert file.read_text() == WRONG
