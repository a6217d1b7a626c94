import socket

import pytest
from support import FakePredictor

from anthe import Checker
from anthe.limits import MAX_REQUEST_BYTES

ORIGIN = "moz-extension://add-on"
PREFLIGHT = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}


@pytest.mark.parametrize("host", ["localhost:8081", "LOCALHOST", "127.0.0.1:1", "[::1]:8081"])
def test_local_host_headers_pass(client, host):
    assert client.get("/health", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["site.example", "localhost.site.example", "127.0.0.1.example", "["]
)
def test_foreign_host_headers_are_refused(client, host):
    response = client.get("/", headers={"Host": host})
    assert (response.status_code, response.text[:26]) == (400, "Error: foreign Host header")


def test_a_server_for_the_network_takes_any_host_header(serve):
    assert serve(local_only=False).get("/", headers={"Host": "office.example"}).status_code == 200


def test_options_is_answered_but_grants_nothing(client):
    response = client.options("/v2/check", headers=PREFLIGHT)
    assert response.status_code == 204 and "POST" in response.headers["Allow"]
    for answer in (response, client.get("/v2/languages", headers={"Origin": ORIGIN})):
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_an_allowed_origin_may_read_answers_and_errors(serve):
    client = serve(origins=[ORIGIN])
    for response in (
        client.options("/v2/check", headers=PREFLIGHT),
        client.post("/v2/check", headers={"Origin": ORIGIN}),
    ):
        assert response.headers["Access-Control-Allow-Origin"] == ORIGIN
    other = client.get("/v2/languages", headers={"Origin": "https://site.example"})
    assert "Access-Control-Allow-Origin" not in other.headers


@pytest.mark.parametrize("path", ["/v2/check", "/api/v1/check", "/api/v1/fix-file?name=a.md"])
@pytest.mark.parametrize("declared", [True, False])
def test_a_text_past_the_limit_is_refused_before_its_end_arrives(client, path, declared):
    size = MAX_REQUEST_BYTES + 1
    unfinished = (
        f"Content-Length: {size}\r\n\r\n"
        if declared
        else f"Transfer-Encoding: chunked\r\n\r\n{size:x}\r\n{'a' * size}\r\n"
    )
    with socket.create_connection((client.base_url.host, client.base_url.port), 120) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{unfinished}".encode())
        assert connection.makefile("rb").readline().startswith(b"HTTP/1.1 413 ")


def test_a_client_that_sends_it_all_still_reads_the_limit(client):
    response = client.post("/v2/check", content=b"a" * 3 * MAX_REQUEST_BYTES)
    assert response.text.startswith("Error: the request is larger than the limit of 1 M")


def test_a_fault_is_logged_without_the_text(serve, caplog):
    class Broken(FakePredictor):
        def predict(self, passages, task):
            raise KeyError(passages[0].text)

    response = serve(Checker(Broken())).post("/api/v1/check", json={"text": "My secret plan."})
    assert response.status_code == 500 and response.text.startswith("Error: ")
    assert "KeyError" in caplog.text and "secret" not in caplog.text + response.text


def test_answers_are_not_for_caching_and_unknown_paths_are_plain_errors(client):
    assert client.get("/v2/check?language=en&text=Hi").headers["Cache-Control"] == "no-store"
    assert client.get("/v3/check").text == "Error: Not Found"
