import re
from dataclasses import fields
from pathlib import Path

import pytest
from support import checked, fake_checker, fixed

from anthe import AntheError, Checker, Level, Settings
from anthe.settings_file import find_settings, load_settings, remember_ignored

DOCS = Path(__file__).parents[2] / "docs" / "settings.md"
TEXT = "We saw sun and a owl in the the wood."


def codes(**settings):
    return [finding.code for finding in checked(TEXT, {"sun": "the"}, **settings)]


def test_codes_on_and_off():
    assert codes() == ["unique", "sound", "doubled"]
    assert codes(disable=["sound", "unique"]) == ["doubled"]
    assert codes(disable=["missing"]) == ["sound", "doubled"]
    assert codes(enable=["missing", "sound"], disable=["sound"]) == ["unique"]


def test_the_rules_alone_load_no_engine():
    checker = Checker("no such engine", Settings(enable=["sound", "doubled"]))
    assert checker.fix(TEXT) == "We saw sun and an owl in the wood."


def test_each_command_has_its_level():
    wants = {"sun": ("the", "likely")}
    assert fake_checker(wants, level="certain").check("We saw sun.") == []
    assert fake_checker(wants, level="possible").fix("We saw sun.") == "We saw sun."
    assert fake_checker(wants, fix_level="likely").fix("We saw sun.") == "We saw the sun."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The npm is on Blue Grid.", "npm is on the Blue Grid."),
        ("Blue Grid is in the npm.", "The Blue Grid is in npm."),
        ("Read the npm manual on Blue Grid access.", "Read the npm manual on Blue Grid access."),
        ("We like our Blue Grid and the new Blue Grid.", None),
        ("Access to Blue Grid", None),
    ],
)
def test_a_projects_names(text, expected):
    names = {"names_without_article": ["npm"], "names_with_the": ["Blue Grid"]}
    assert fixed(text, **names) == (expected or text)


def test_listed_names_overrule_the_engine():
    names = {"names_without_article": ["Acme"], "names_with_the": ["Grid"]}
    assert checked("We put Acme on the Grid.", {"acme": "the", "grid": ""}, **names) == []


def test_an_ignored_phrase_covers_whole_words_only():
    text = "A owl saw\nsun, a owlet and a `int` in sun."
    findings = checked(text, {"sun": "the"}, ignore=["a owl", "saw sun", "a int"])
    assert [finding.phrase for finding in findings] == ["a owlet", "in sun"]


@pytest.mark.parametrize(
    ("text", "wants", "phrase"),
    [
        ("It is great honour to speak.", {"great": "a"}, "is great honour"),
        ("We got a useful feedback today.", {"useful": ""}, "a useful feedback"),
        ("We live in United States now.", {"united": "the"}, "in United States"),
        ("It is a old car.", {}, "a old"),
    ],
)
def test_the_phrase_to_ignore_holds_what_the_finding_hangs_on(text, wants, phrase):
    assert [finding.phrase for finding in checked(text, wants)] == [phrase]
    assert checked(text, wants, ignore=[phrase]) == []


def test_the_nearest_settings_count(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.anthe]\nlevel = "possible"\n')
    inner = tmp_path / "a" / "b"
    inner.mkdir(parents=True)
    (inner / "pyproject.toml").write_text("[not toml")
    assert find_settings(inner / "x.md").level is Level.POSSIBLE
    (tmp_path / "anthe.toml").write_bytes(b'\xef\xbb\xbfdialect = "british"\r\n')
    assert find_settings(inner) == Settings(dialect="british", file=tmp_path / "anthe.toml")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'levle = "likely"', "unknown setting 'levle'; did you mean 'level'"),
        (b'fix_level = "likely"', "did you mean 'fix-level'"),
        (b'level = "sure"', "unknown level 'sure'"),
        (b'disable = ["suond"]', "unknown code 'suond'"),
        (b'exclude = "build"', "exclude must be a list"),
        (b'dialect = "scots"', "not 'scots'"),
        (b'[pronunciations]\nSQL = "the"', "pronunciation of SQL"),
        (b'pronunciations = ["SQL"]', "must be a table"),
        (b'names-with-the = ["X"]\nnames-without-article = ["X"]', "'X' is listed both"),
        (b'level = "certain"\n[tool.anthe]\ndialect = "any"', "'level' stands outside"),
        (b"version = 2", "version 1, not 2"),
        (b"level = ", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, content, said):
    file = tmp_path / "anthe.toml"
    file.write_bytes(content)
    with pytest.raises(AntheError, match=f"anthe.toml: .*{said}"):
        load_settings(file)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (None, ""),
        ("anthe.toml", '# ours\n[pronunciations]\nSQL = "a"\n'),
        ("anthe.toml", '# ours\r\nignore = ["an SQL"]\r\n'),
        ("pyproject.toml", '# ours\n[tool.anthe.pronunciations]\nSQL = "a"\n\n[tool.other]\n'),
    ],
)
def test_always_ignore_is_remembered(tmp_path, name, content):
    if name:
        (tmp_path / name).write_bytes(content.encode())
    (finding,) = checked("It is a error.")
    settings = remember_ignored(find_settings(tmp_path), finding, tmp_path)
    assert find_settings(tmp_path) == settings
    assert fake_checker().with_settings(settings).check("It is a error.") == []
    assert settings.file.read_text().startswith("# ours" if name else "version = 1")


def test_the_docs_show_every_setting_in_a_file_that_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "anthe.toml").write_text(example, encoding="utf-8")
    assert load_settings(tmp_path / "anthe.toml").pronunciations["SQL"] == "a"
    for field in fields(Settings):
        assert field.name == "file" or f"`{field.name.replace('_', '-')}`" in DOCS.read_text(
            "utf-8"
        )
