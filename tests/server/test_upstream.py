import asyncio
import socket

import pytest
from fastapi import FastAPI, Request, Response

from anthe import AntheError
from anthe.server.languagetool import upstream
from anthe.server.languagetool.query import parse_form
from anthe.server.listening import open_socket, url_of

TEXT = "Teh clouds hid sun for a hour."
OURS = ["ANTHE_UNIQUE", "ANTHE_SOUND"]


def their_match(rule, offset, length, value):
    replacements = [{"value": value}]
    return {"offset": offset, "length": length, "replacements": replacements, "rule": {"id": rule}}


def languagetool(matches=(), language="en-US"):
    app = FastAPI()
    app.state.asked = []

    @app.post("/v2/check")
    async def check(request: Request):
        app.state.asked.append(parse_form(await request.body()))
        return {"software": {"name": "LT"}, "language": {"code": language}, "matches": matches}

    @app.get("/v2/languages")
    async def languages():
        return [{"name": "German", "code": "de", "longCode": "de-DE"}]

    return app


def ask(client, **fields):
    response = client.post("/v2/check", data={"language": "en-US", "text": TEXT} | fields)
    assert response.status_code == 200, response.text
    return response.json()


def rules(answer):
    return [match["rule"]["id"] for match in answer["matches"]]


@pytest.fixture
def in_front_of(serve):
    return lambda app: serve(upstream=str(serve(app=app).base_url))


def test_our_matches_join_theirs_in_order(in_front_of):
    theirs = languagetool([their_match("TYPO", 0, 3, "The"), their_match("STYLE", 15, 3, "Sun")])
    client = in_front_of(theirs)
    answer = ask(client, motherTongue="cs")
    assert rules(answer) == ["TYPO", "STYLE", *OURS]
    assert answer["software"] == {"name": "LT"}
    assert theirs.state.asked == [{"language": "en-US", "text": TEXT, "motherTongue": "cs"}]
    assert client.get("/v2/languages").json()[0]["longCode"] == "de-DE"


def test_an_edit_that_both_suggest_is_shown_once(in_front_of):
    client = in_front_of(languagetool([their_match("EN_A_VS_AN", 23, 6, "an hour")]))
    assert rules(ask(client)) == ["ANTHE_UNIQUE", "EN_A_VS_AN"]


@pytest.mark.parametrize("language", ["de-DE", "auto"])
def test_other_languages_are_left_to_them(in_front_of, language):
    client = in_front_of(languagetool([their_match("GERMAN", 0, 3, "Tee")], language="de-DE"))
    assert rules(ask(client, language=language)) == ["GERMAN"]


def test_we_answer_alone_while_they_are_down(serve, caplog):
    with socket.socket() as silent:  # bound, so the port is ours, but not listening
        silent.bind(("127.0.0.1", 0))
        client = serve(upstream=url_of(silent))
        answer = ask(client)
        assert rules(answer) == OURS and answer["warnings"]["incompleteResults"]
        assert ask(client, language="de-DE")["matches"] == []
        assert client.get("/v2/languages").json()[0]["code"] == "en"
    assert caplog.text.count("upstream server failed") == 1


@pytest.mark.parametrize(
    ("status", "body", "delay"),
    [(500, "Error", 0), (200, "<html>", 0), (200, '{"matches": [{}]}', 0), (200, "", 1)],
)
def test_we_answer_alone_when_they_fail_or_hang(in_front_of, monkeypatch, status, body, delay):
    monkeypatch.setattr(upstream, "_ANSWER_SECONDS", 0.3)
    broken = FastAPI()

    @broken.post("/v2/check")
    async def check():
        await asyncio.sleep(delay)
        return Response(body, status)

    assert rules(ask(in_front_of(broken))) == OURS


def test_a_server_that_is_its_own_upstream_does_not_loop(serve):
    listener = open_socket("127.0.0.1", 0)
    assert rules(ask(serve(listener=listener, upstream=url_of(listener)))) == OURS


@pytest.mark.parametrize("ending", ["", "/", "/v2", "/v2/", "/v2/check"])
def test_the_address_may_end_as_in_any_add_on(ending):
    assert upstream.api_url(f"http://127.0.0.1:1/lt{ending}") == "http://127.0.0.1:1/lt/v2/"


@pytest.mark.parametrize("address", ["localhost:8010", "http://", "http://127.0.0.1:port"])
def test_an_address_that_is_no_url_is_refused(address):
    with pytest.raises(AntheError, match="--upstream"):
        upstream.api_url(address)
