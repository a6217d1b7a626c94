from pathlib import Path

import pytest
from reading import shown

from anthe.formats.latex.project import follow_inputs
from anthe.limits import MAX_NESTING

MAIN = Path("paper/main.tex")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(main, **others):
        files = {f"paper/{name}.tex": text for name, text in others.items()}
        for name, text in {MAIN: "\\documentclass{article}\n" + main, **files}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")

    return write


def stems(project):
    return [path.stem for path in project.readers]


def prose(project, path):
    return shown(project.readers[path](path.read_text(encoding="utf-8")).blocks[0])


def test_inclusions_are_followed_once_in_reading_order(write):
    main = "\\input{b}\\include{sub/a.tex}\n% \\input{no}\n\\input b \\import{sub/}{d}"
    write(main, b=r"\input{c}", c="", no="", **{"sub/a": r"\verb|\input{no}|", "sub/d": ""})
    project = follow_inputs([MAIN])
    assert stems(project) == ["main", "b", "c", "a", "d"]
    assert not project.notes


def test_macros_are_shared_between_files_and_local_packages(write):
    main = r"\usepackage{url,own}\input{terms}\input{sub/text}"
    write(main, terms=r"\newacronym{k}{MRI}{x}", **{"sub/text": r"a \acs{k} or \m"})
    Path("paper/own.sty").write_text(r"\newcommand{\m}{Echo}", encoding="utf-8")
    text = Path("paper/sub/text.tex")
    for given in ([MAIN], [text, MAIN], [text]):
        assert prose(follow_inputs(given), text) == "a ‹MRI› or ‹Echo›"
    assert stems(follow_inputs([text])) == ["text"]


def test_a_cycle_and_a_missing_file_are_noted(write):
    write(r"\input{a}", a="\n\\input{main}\n\\input{gone}\\input{\\dir/x}")
    project = follow_inputs([MAIN])
    assert stems(project) == ["main", "a"]
    assert [note.removeprefix(str(Path("paper/a.tex"))) for note in project.notes] == [
        ":2: 'main' was not read: the files include each other",
        ":3: 'gone' was not read: no such file",
        ":3: '\\\\dir/x' was not read: its name is made by a macro",
    ]


def test_the_folder_is_left_only_when_asked(write):
    write(r"\input{../other}", **{"../other": ""})
    project = follow_inputs([MAIN])
    assert stems(project) == ["main"]
    assert "outside the project's folder" in project.notes[0]
    assert stems(follow_inputs([MAIN], leave_folder=True)) == ["main", "other"]
    assert not follow_inputs([MAIN, Path("other.tex")]).notes


def test_a_link_does_not_lead_out_of_the_folder(write):
    write(r"\input{link}", **{"../other": ""})
    try:
        Path("paper/link.tex").symlink_to(Path("other.tex").resolve())
    except OSError:
        pytest.skip("this account cannot make links")
    assert stems(follow_inputs([MAIN])) == ["main"]


def test_a_long_chain_stops_at_the_limit(write):
    write(r"\input{f0}", **{f"f{n}": rf"\input{{f{n + 1}}}" for n in range(MAX_NESTING + 5)})
    project = follow_inputs([MAIN])
    assert len(project.readers) == MAX_NESTING
    assert "limit" in project.notes[0]


def test_a_file_that_cannot_be_read_is_kept_for_the_caller(write):
    write(r"\emph{" * 500)
    assert stems(follow_inputs([MAIN, Path("gone.tex")])) == ["main", "gone"]
