import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import FakePredictor

from anthe.cli import main

WANTS = {"sun": "the", "advice": "", "dog": ("a/the", "likely"), "tea": ("the", "possible")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def predictor(monkeypatch):
    fake = FakePredictor(WANTS)

    def load_engine(name, *, cache):
        fake.loaded = (name, cache)
        return fake

    monkeypatch.setattr("anthe.engines.load_engine", load_engine)
    return fake


@pytest.fixture
def anthe(predictor):
    """Run a command in this process, with a fake engine."""
    return lambda *arguments, **options: CliRunner().invoke(main, arguments, **options)


@pytest.fixture
def anthe_process():
    """Start a command as a process of its own, with the shipped engine."""

    def start(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-m", "anthe", *arguments], **pipes | options)

    return start


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def git():
    def git(*arguments, **options):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=0"]
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, **options)

    try:
        git("init", "--initial-branch=main")
    except FileNotFoundError:
        pytest.skip("git is not installed")
    return git
