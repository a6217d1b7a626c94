"""The public API is promised for ever: a change here is a change of that promise."""

import doctest
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path

import pytest
from support import FakePredictor, fake_checker

import anthe
from anthe import engines
from anthe.checks.rules import RULES

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "python.md"


def test_the_public_names_are_pinned_and_documented():
    names = "AntheError Checker Finding Level Settings Span check fix restore"
    assert " ".join(anthe.__all__) == names
    attributes = (
        "start end line column code level confidence original replacements message related "
        "fixable phrase part paragraph"
    )
    assert " ".join(field.name for field in fields(anthe.Finding)) == attributes
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in f"{names} {attributes}".split() if f"`{name}" not in page] == []


def test_the_codes_are_pinned():
    assert " ".join(RULES) == (
        "sound doubled countable uncountable plural generic mentioned unique superlative "
        "specified name fixed-phrase missing unnecessary replaced"
    )


def test_the_codes_page_is_current():
    page = runpy.run_path(str(ROOT / "scripts" / "build_codes_page.py"))["page"]()
    stored = (ROOT / "docs" / "codes.md").read_text(encoding="utf-8")
    assert stored == page, "run scripts/build_codes_page.py"


def test_the_examples_of_the_docs_run():
    examples = PAGE.read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(examples, {}, PAGE.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_importing_loads_nothing_heavy():
    code = "import anthe, sys; print({'numpy', 'onnxruntime', 'anthe.review'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_threads_and_copies_share_one_engine(monkeypatch):
    loads = []
    monkeypatch.setattr(engines, "load_engine", lambda *_, **__: loads.append(1) or FakePredictor())
    checker = anthe.Checker()
    checkers = [checker.with_settings(anthe.Settings(dialect="british")) for _ in range(8)]
    assert not loads
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda own: own.fix("It is an herb."), checkers)) == {"It is a herb."}
    assert len(loads) == 1


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (b"bytes", {}, "must be a str, not bytes"),
        ("Fine.", {"level": "sure"}, "unknown level 'sure'"),
        ("Fine.", {"input_format": "pdf"}, "'pdf'"),
    ],
)
def test_bad_arguments_are_named(text, options, said):
    for method in (fake_checker().check, fake_checker().fix):
        with pytest.raises(anthe.AntheError, match=said):
            method(text, **options)
