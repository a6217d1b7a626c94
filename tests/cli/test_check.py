import json
import zipfile
from pathlib import Path

import docx
import pytest

WRONG = "It took a hour.\n"


@pytest.fixture
def places(anthe):
    def places(*arguments):
        result = anthe("check", "--format", "json", *arguments)
        assert result.exit_code in (0, 1), result.output
        return [f"{finding['path']}:{finding['line']}" for finding in json.loads(result.stdout)]

    return places


@pytest.mark.parametrize(
    ("text", "arguments", "exit_code"),
    [
        ("", [], 0),
        ("All is well.", [], 0),
        (WRONG, [], 1),
        (WRONG, ["--fail-level", "never"], 0),
        (WRONG, ["--fail-level", "certain"], 1),
        ("She has dog.", [], 1),
        ("She has dog.", ["--fail-level", "certain"], 0),
        ("She has dog.", ["--level", "certain"], 0),
        ("We drank tea.", [], 0),
        ("We drank tea.", ["--level", "possible"], 1),
    ],
)
def test_exit_code(anthe, text, arguments, exit_code):
    assert anthe("check", "-", *arguments, input=text).exit_code == exit_code


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.txt", None, "No such file"),
        ("binary.txt", b"\0\1\2", "binary"),
        ("latin.txt", b"caf\xe9", "not UTF-8"),
        ("paper.pdf", b"%PDF-1.7", "PDF"),
        ("broken.docx", b"PK\x03\x04", "Word"),
    ],
)
def test_a_bad_file_costs_one_line(anthe, write, command, name, content, cause):
    if content:
        write(name, content)
    good = write("good.txt", WRONG)
    result = anthe(command, "--quiet", name, "good.txt")
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"error: {name}: ")
    assert cause in line
    assert result.exit_code == 2
    assert "good.txt:1:9" in result.stdout or "an hour" in good.read_text()


def test_a_file_past_the_limit_is_refused(anthe, write, monkeypatch):
    monkeypatch.setattr("anthe.limits.MAX_FILE_BYTES", 10)
    assert "larger than the limit" in anthe("check", str(write("big.txt", WRONG))).stderr


def test_folders_are_walked_without_what_is_not_ours(places, write, git):
    write(".gitignore", "build/\n*.gen.md\nmalformed\\\n")
    write("docs/.gitignore", "!kept.gen.md\n")
    wanted = ["a.txt", "docs/b.md", "docs/kept.gen.md"]
    others = ["build/c.md", "docs/d.gen.md", ".venv/e.md", "node_modules/f.md", "g.py"]
    for name in [*wanted, *others, "LICENSE.txt", "requirements-dev.txt", "~$essay.docx"]:
        write(name, WRONG)
    assert places(".", "a.txt", "docs") == [f"{name}:1" for name in wanted]
    assert places("docs") == ["docs/b.md:1", "docs/kept.gen.md:1"]
    assert places("build", "docs/d.gen.md") == ["build/c.md:1", "docs/d.gen.md:1"]


def test_each_file_has_its_nearest_settings(places, write):
    write("anthe.toml", 'exclude = ["old/", "*.draft.txt"]')
    write("loose/anthe.toml", 'disable = ["sound"]')
    write("old/anthe.toml", "never read")
    write("other.toml", "")
    for name in ["a.txt", "b.draft.txt", "old/c.txt", "loose/d.txt"]:
        write(name, WRONG)
    assert places(".", "b.draft.txt") == ["a.txt:1"]
    assert places("--config", "other.toml", "loose") == ["loose/d.txt:1"]


def test_bad_settings_stop_the_run(anthe, write):
    write("anthe.toml", 'levle = "likely"')
    result = anthe("check", "-", input=WRONG)
    assert result.exit_code == 2
    assert "'levle'" in result.stderr


def test_input_format_in_a_folder_is_for_plain_text(places, write):
    write("a.txt", "Type `it took a hour` here.\n")
    write("b.tex", "% It took a hour.\n")
    assert places("--input-format", "md", ".") == []


def test_the_cache_is_on_unless_refused(anthe, predictor):
    anthe("check", "-", input=WRONG)
    assert predictor.loaded == ("tagger", True)
    anthe("check", "-", "--no-cache", "--engine", "mine", input=WRONG)
    assert predictor.loaded == ("mine", False)


def test_latex_inputs_are_followed_inside_the_project(anthe, places, write):
    write("paper/main.tex", "\\input{intro}\n\n\\input{../elsewhere}\n")
    write("paper/intro.tex", WRONG + "\n\\input{main}\n")
    write("elsewhere.tex", WRONG)
    assert places("paper/main.tex") == places("paper") == ["paper/intro.tex:1"]
    assert "elsewhere" in anthe("check", "paper/main.tex").stderr
    assert len(places("--outside-inputs", "paper/main.tex")) == 2


def test_a_baseline_survives_moved_and_rewrapped_lines(anthe, places, write, monkeypatch):
    write("docs/a.txt", "We ate a apple with them.\n\nIt took a hour.\n")
    assert anthe("check", "docs", "--write-baseline", "base.json").exit_code == 0
    write("docs/a.txt", "It took a hour. So we left.\n\nNew words. We ate a\napple with them.\n")
    assert places("docs", "--baseline", "base.json") == []
    write("docs/a.txt", "It took a hour.\n\nIt took a hour.\n\nWe saw a owl.\n")
    monkeypatch.chdir("docs")
    assert places(".", "--baseline", "../base.json") == ["a.txt:3", "a.txt:5"]


def test_a_baseline_keeps_the_files_that_were_not_checked(anthe, write):
    for name in ["a.txt", "b.txt", "c.txt"]:
        write(name, WRONG)
    anthe("check", ".", "--write-baseline", "base.json")
    write("a.txt", "All is well.\n")
    Path("c.txt").unlink()
    anthe("check", "a.txt", "--write-baseline", "base.json")
    stored = json.loads(Path("base.json").read_bytes())
    assert stored == {"version": 1, "files": {"b.txt": ["sound It took [a] hour"]}}


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("content", "cause"), [(WRONG, "not a baseline"), ('{"version": 2}', "newer")]
)
def test_another_file_is_not_taken_for_a_baseline(anthe, write, option, content, cause):
    file = write("a.txt", content)
    result = anthe("check", option, "a.txt", ".")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert file.read_text() == content


def test_changed_since(anthe, places, write, git):
    write("same.txt", WRONG)
    write("édited [1].txt", f"{WRONG}\nAll is well.\n")
    write("old.txt", "We saw a owl.\n\n" * 5)
    git("add", ".")
    git("commit", "-m", "first")
    git("switch", "-c", "work")
    git("mv", "old.txt", "renamed.txt")
    git("commit", "-m", "second")
    write("édited [1].txt", f"Hello.\n\n{WRONG}\nWe ate a apple.\n")
    write("untracked.txt", WRONG)
    assert places(".", "--changed-since", "main") == ["untracked.txt:1", "édited [1].txt:5"]
    result = anthe("check", ".", "--changed-since", "nowhere")
    assert result.exit_code == 2
    assert "'nowhere'" in result.stderr


def test_comments_go_into_a_new_copy(anthe):
    essay = docx.Document()
    essay.add_paragraph("It took a hour.")
    essay.save("essay.docx")
    original = Path("essay.docx").read_bytes()
    for _ in range(2):
        assert anthe("check", "--comments", ".").exit_code == 1
    names = sorted(path.name for path in Path().iterdir())
    assert names == ["essay.commented-2.docx", "essay.commented.docx", "essay.docx"]
    assert Path("essay.docx").read_bytes() == original
    with zipfile.ZipFile("essay.commented.docx") as copy:
        assert b"vowel" in copy.read("word/comments.xml")
