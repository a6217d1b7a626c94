import base64
import io
import zipfile

import docx
import pytest

from anthe.limits import MAX_REQUEST_BYTES


def post(client, route, **body):
    response = client.post(f"/api/v1/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def upload(client, name, data, **params):
    return client.post("/api/v1/fix-file", params={"name": name} | params, content=data)


def test_check_counts_code_points(client):
    (finding,) = post(client, "check", text="😀 It took a hour.")["findings"]
    assert (finding["start"], finding["end"], finding["replacements"]) == (10, 11, ["an"])
    assert (finding["code"], finding["level"]) == ("sound", "certain")


def test_check_offers_every_replacement(client):
    (finding,) = post(client, "check", text="We got a useful feedback.")["findings"]
    assert finding["replacements"] == ["useful", "the useful"]


def test_fix_follows_the_format_and_the_level(client):
    text = "Type `a hour` for a hour. Please open window."
    fixed = post(client, "fix", text=text, input_format="md")
    assert fixed["text"] == "Type `a hour` for an hour. Please open window."
    assert [len(fixed["applied"]), len(fixed["left"])] == [1, 1]
    assert post(client, "fix", text=text, level="likely")["text"].endswith("open the window.")


def test_restore(client):
    assert post(client, "restore", text="Clouds hid sun.") == {"text": "Clouds hid the sun."}


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.md", b"\xef\xbb\xbfIt took a *hour*.\r\n", b"\xef\xbb\xbfIt took an *hour*.\r\n"),
        ("Ä b.TEX", b"It took a hour. % a hour\n", b"It took an hour. % a hour\n"),
        ("empty.txt", b"", b""),
    ],
)
def test_a_file_comes_back_with_only_its_articles_changed(client, name, data, expected):
    assert base64.b64decode(upload(client, name, data).json()["content"]) == expected


def test_a_word_file_may_be_larger_than_a_text_and_gets_tracked_changes(client):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("Clouds hid sun.")
    document.save(file)
    with zipfile.ZipFile(file, "a") as package:
        package.writestr("word/media/photo.jpeg", bytes(MAX_REQUEST_BYTES))
    content = base64.b64decode(upload(client, "essay.docx", file.getvalue()).json()["content"])
    assert b'w:author="anthe"' in zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    assert upload(client, "essay.md", file.getvalue()).status_code == 413


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.7", "cannot read this kind of file"),
        ("a.docx", b"%PDF-1.7", "a PDF"),
        ("a.md", b"caf\xe9", "not UTF-8"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(client, name, data, cause):
    response = upload(client, name, data)
    assert response.status_code == 400
    assert response.text.startswith(f"Error: {name}: ") and cause in response.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"{}", "text: Field required"),
        (b'{"text": 5}', "text: Input should be a valid string"),
        (b'{"text": "\\ud83d"}', "text: Input should be a valid string"),
        (b'{"text": "caf\xe9"}', "pars"),
        (b'{"text": "", "level": "all"}', "'certain', 'likely' or 'possible'"),
        (b'{"text": "", "input_format": "docx"}', "input_format"),
        (b'{"text": "", "levl": "likely"}', "levl"),
    ],
)
def test_a_bad_body_gets_400_with_the_cause(client, body, cause):
    headers = {"Content-Type": "application/json"}
    response = client.post("/api/v1/check", content=body, headers=headers)
    assert response.status_code == 400
    assert response.text.startswith("Error: ") and cause in response.text


def test_a_form_is_told_to_be_json(client):
    assert "Content-Type: application/json" in client.post("/api/v1/fix", data={"text": ""}).text


def test_openapi_describes_the_routes(client):
    paths = client.get("/openapi.json").json()["paths"]
    routes = ("check", "fix", "restore", "fix-file", "practice", "rules")
    assert paths.keys() == {"/health", *(f"/api/v1/{route}" for route in routes)}
    assert "422" not in paths["/api/v1/check"]["post"]["responses"]
    assert client.get("/health").json() == {"status": "ok"}
