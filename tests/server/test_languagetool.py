import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import fake_checker


def matches(client, **fields):
    response = client.post("/v2/check", data={"language": "en-US"} | fields)
    assert response.status_code == 200, response.text
    return response.json()["matches"]


def rules(client, text, **fields):
    return [match["rule"]["id"] for match in matches(client, text=text, **fields)]


def applied(source, found):
    """As a JavaScript or Java client would."""
    units = source.encode("utf-16-le")
    for match in reversed(found):
        start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
        units = units[:start] + match["replacements"][0]["value"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def annotated_fix(client, *parts):
    """A part is text, or a tuple of markup and what it reads as."""
    annotation = [
        {"text": part}
        if isinstance(part, str)
        else dict(zip(("markup", "interpretAs"), part, strict=False))
        for part in parts
    ]
    source = "".join(part if isinstance(part, str) else part[0] for part in parts)
    return applied(source, matches(client, data=json.dumps({"annotation": annotation})))


def test_language_tool_python_works_with_only_the_address_changed(client, monkeypatch):
    from language_tool_python import LanguageTool

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    text = "😀 We waited a hour. Clouds hid sun. He gave me an advice."
    with LanguageTool("en-US", remote_server=str(client.base_url)) as tool:
        assert tool.correct(text) == "😀 We waited an hour. Clouds hid the sun. He gave me advice."
        tool.disabled_rules = {"ANTHE_SOUND"}
        assert [match.rule_id for match in tool.check(text)] == [
            "ANTHE_UNIQUE",
            "ANTHE_UNCOUNTABLE",
        ]


def test_a_match_has_every_field_that_clients_read(client):
    (match,) = matches(client, text="Hello there. 😀 Clouds hid sun today. Goodbye.")
    assert (match["offset"], match["length"]) == (27, 3)
    assert match["replacements"] == [{"value": "the sun"}]
    assert match["context"] == {
        "text": "Hello there. 😀 Clouds hid sun today. Goodbye.",
        "offset": 27,
        "length": 3,
    }
    assert match["sentence"] == "😀 Clouds hid sun today."
    assert match["message"] and match["shortMessage"] and match["type"] == {"typeName": "Other"}
    assert match["rule"].keys() == {"id", "description", "issueType", "category"}
    assert match["rule"]["category"] == {"id": "GRAMMAR", "name": "Grammar"}


def test_languages_lists_the_variants_of_english(client):
    listed = client.get("/v2/languages").json()
    assert {"name": "English (GB)", "code": "en", "longCode": "en-GB"} in listed


def test_get_and_any_content_type_give_the_same_answer(client):
    form = "language=en&text=It+took+a+hour."
    expected = client.get(f"/v2/check?{form}").json()
    assert len(expected["matches"]) == 1
    for label in ("application/json", "text/plain", "application/x-www-form-urlencoded"):
        response = client.post("/v2/check", content=form, headers={"Content-Type": label})
        assert response.json() == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ["ANTHE_SOUND", "ANTHE_UNIQUE"]),
        ({"level": "picky"}, ["ANTHE_SOUND", "ANTHE_UNIQUE", "ANTHE_GENERIC"]),
        ({"disabledRules": "WHITESPACE_RULE,ANTHE_SOUND"}, ["ANTHE_UNIQUE"]),
        ({"enabledRules": "ANTHE_SOUND"}, ["ANTHE_SOUND", "ANTHE_UNIQUE"]),
        ({"enabledRules": "ANTHE_SOUND", "enabledOnly": "true"}, ["ANTHE_SOUND"]),
        ({"disabledCategories": "GRAMMAR"}, []),
        ({"mode": "textLevelOnly"}, []),
        ({"mode": "allButTextLevelOnly"}, ["ANTHE_SOUND", "ANTHE_UNIQUE"]),
        ({"language": "auto"}, ["ANTHE_SOUND", "ANTHE_UNIQUE"]),
    ],
)
def test_parameters_choose_the_rules(serve, fields, expected):
    client = serve(fake_checker({"sun": "the", "books": ("", "possible")}))
    assert rules(client, "For a hour we saw sun. I love the books.", **fields) == expected


def test_enabled_rules_overrides_the_settings(serve):
    client = serve(fake_checker(disable=["sound"]))
    assert rules(client, "It took a hour.") == []
    assert rules(client, "It took a hour.", enabledRules="ANTHE_SOUND") == ["ANTHE_SOUND"]


def test_the_variant_decides_the_sound_unless_the_settings_do(client, serve):
    text = "Basil is an herb."
    assert rules(client, text, language="en-US") == []
    assert rules(client, text, language="en-GB") == ["ANTHE_SOUND"]
    assert rules(client, text, language="auto", preferredVariants="de-DE,en-GB") == ["ANTHE_SOUND"]
    assert rules(serve(fake_checker(dialect="american")), text, language="en-GB") == []


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["It took a ", ("<b>",), "hour", ("</b>",), "."], "It took an <b>hour</b>."),
        (["He gave an ", ("<i>",), "advice", ("</i>",), "."], "He gave <i>advice</i>."),
        (["The ", ("<i>",), "cats", ("</i>",), " sleep."], "<i>Cats</i> sleep."),
        ([("<p a=😀>",), "Clouds hid s", ("<b>",), "un."], "<p a=😀>Clouds hid the s<b>un."),
        (["It took a", ("&nbsp;", " "), "hour."], "It took an&nbsp;hour."),
        (["We chose a", ("<p>", "\n\n"), "Apples fall."], "We chose a<p>Apples fall."),
        (["It is ", ("`a hour`", "Dummy0"), " long."], "It is `a hour` long."),
        (["It is an ", ("$n$", "Dummy0"), " here."], "It is an $n$ here."),
        (["Clouds hid ", ("", "sun"), "."], "Clouds hid ."),
    ],
)
def test_markup_is_counted_and_kept(client, parts, expected):
    assert annotated_fix(client, *parts) == expected


@given(st.lists(st.integers(0, 44), max_size=6, unique=True))
def test_markup_anywhere_survives_a_fix(client, cuts):
    text = "😀 We waited a hour.\r\nClouds hid sun all day."
    parts, start = [], 0
    for cut in sorted(cuts):
        parts += [text[start:cut], ("<x/>",)]
        start = cut
    result = annotated_fix(client, *parts, text[start:])
    assert result.count("<x/>") == len(cuts)
    assert result.replace("<x/>", "") == "😀 We waited an hour.\r\nClouds hid the sun all day."


def test_ltex_dummies_are_opaque(client):
    assert rules(client, "We take an Dummy0, a Ina1 and an Dummies here.") == []


@pytest.mark.parametrize("fields", [{"text": ""}, {"data": '{"annotation": []}'}])
def test_an_empty_text_has_no_matches(client, fields):
    assert matches(client, **fields) == []


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("text=Hi", "Missing 'language'"),
        ("language=en", "Missing 'text' or 'data'"),
        ("language=en&text=a&data={}", "not both"),
        ("language=de-DE&text=Hallo", "only English"),
        ("language=en&text=a&mode=some", "'mode' must be"),
        ("language=en&text=caf%E9", "not UTF-8"),
        ("language=en&text=" + "a&" * 200, "percent-encode"),
        ("language=en&data={", "not valid JSON"),
        ("language=en&data=" + "[" * 5000, "not valid JSON"),
        ("language=en&data={}", "'annotation'"),
        ('language=en&data={"annotation":[{"text":5}]}', "annotation.0.text"),
        ('language=en&data={"annotation":[{"text":"a","markup":"b"}]}', "either 'text' or"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_request_gets_400_with_the_cause(client, form, cause):
    response = client.post("/v2/check", content=form)
    assert response.status_code == 400
    assert response.text.startswith("Error: ") and cause in response.text
