import os
import subprocess
import sys
from pathlib import Path

import pytest

from anthe.checks.rules import RULES

WRONG = b"It took a hour.\n"


def test_restore(anthe, write):
    text = "\ufeffClouds hid sun.\r\n"
    expected = "\ufeffClouds hid the sun.\r\n".encode()
    assert anthe("restore", input=text.encode()).stdout_bytes == expected
    assert anthe("restore", str(write("a.txt", text))).stdout_bytes == expected
    result = anthe("restore", "gone.txt")
    assert result.exit_code == 2
    assert result.stderr.startswith("error: gone.txt: No such file")


def test_restore_leaves_markup_alone(anthe, write):
    text = "Clouds hid sun.\n\n```\nClouds hid sun.\n```\n"
    expected = text.replace("sun", "the sun", 1)
    assert anthe("restore", str(write("a.md", text))).stdout == expected
    assert anthe("restore", "--input-format", "md", input=text).stdout == expected


def test_explain(anthe):
    assert [line.split()[0] for line in anthe("explain").stdout.splitlines()] == list(RULES)
    assert "right: It took an hour." in anthe("explain", "SOUND").stdout
    result = anthe("explain", "nothing")
    assert result.exit_code == 2
    assert "the codes are sound" in result.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("res", "restore"), ("explain sou", "sound"), ("check --level c", "certain")],
)
def test_shell_completion(anthe, typed, offered):
    asked = {"COMP_WORDS": f"anthe {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = anthe(env=asked | {"_ANTHE_COMPLETE": "bash_complete"})
    assert result.stdout == f"plain,{offered}\n"


def test_a_missing_extra_is_named(anthe, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "anthe.batch.job", raising=False)
    result = anthe("batch", "in.jsonl", "out")
    assert result.exit_code == 2
    assert "install anthe[batch]" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "needed"), [(["--help"], set()), (["check", "-"], {"numpy", "onnxruntime"})]
)
def test_start_up_is_lean(arguments, needed):
    command = [sys.executable, "-X", "importtime", "-m", "anthe", *arguments]
    done = subprocess.run(command, input=WRONG, capture_output=True)
    assert done.returncode < 2, done.stderr[-500:]
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    heavy = {"numpy", "onnxruntime", "rich", "docx", "pathspec", "fastapi", "pygls"}
    heavy |= {"torch", "spacy", "sklearn", "dask", "pyarrow"}
    assert imported & heavy <= needed


def test_without_a_path_piped_text_comes_before_the_folder(anthe_process, write):
    file = write("a.txt", "We saw a owl.\n")
    assert anthe_process("fix").communicate(WRONG)[0] == b"It took an hour.\n"
    assert b"Nothing came" in anthe_process("fix").communicate(b"")[1]
    assert file.read_text() == "We saw a owl.\n"
    anthe_process("fix", stdin=subprocess.DEVNULL).communicate()
    assert file.read_text() == "We saw an owl.\n"


def test_a_bad_engine_is_one_line(anthe_process, write):
    process = anthe_process("check", "--engine", "nowhere", write("a.txt", WRONG), "b.txt")
    (line,) = process.communicate()[1].splitlines()
    assert b"not an engine" in line
    assert process.returncode == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows names a closed pipe otherwise")
def test_a_closed_pipe_is_quiet(anthe_process):
    reader, writer = os.pipe()
    os.close(reader)
    process = anthe_process("fix", "-", stdout=writer)
    os.close(writer)
    assert process.communicate(WRONG)[1] == b""
    assert process.returncode == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_an_error(anthe_process):
    with Path("/dev/full").open("wb") as full:
        process = anthe_process("fix", "-", stdout=full)
    assert process.communicate(WRONG)[1] == b"error: No space left on device\n"
    assert process.returncode == 2


def test_a_narrow_encoding_changes_no_text(anthe_process):
    text = "In Plzeň it took a hour.\n".encode()
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    fixed, _ = anthe_process("fix", "-", env=ascii_only).communicate(text)
    assert fixed == text.replace(b" a ", b" an ")
    assert b"a hour" in anthe_process("check", "-", env=ascii_only).communicate(text)[0]


def test_the_rules_alone_load_no_engine(anthe, write, predictor):
    write("anthe.toml", 'enable = ["sound"]')
    write("a.txt", "It is a error.")
    assert anthe("check", "a.txt").exit_code == 1
    assert not hasattr(predictor, "loaded")


def test_restore_names_a_loop_of_links(anthe, folder):
    (folder / "a.txt").symlink_to("a.txt")
    result = anthe("restore", "a.txt")
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert line.startswith("error: a.txt: ")
