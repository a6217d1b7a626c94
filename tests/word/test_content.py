from codecs import BOM_UTF8

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import fake_checker
from word_support import BODY, docx, pack, paragraph, unpack

from anthe.content import check_content, edit_content, fix_content
from anthe.errors import AntheError
from anthe.formats.word import package

CHECKER = fake_checker()
WORD = docx(paragraph("A error."))
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def with_body(xml):
    return pack(unpack(WORD) | {BODY: xml})


@pytest.mark.parametrize("mark", [b"", BOM_UTF8])
def test_text_keeps_its_mark_and_line_ends(mark):
    data = mark + "A error is in the café.\r\nA cat.\n".encode()
    expected = mark + "An error is in the café.\r\nA cat.\n".encode()
    (finding,) = check_content(CHECKER, data, "md").findings
    assert (finding.start, finding.line, finding.column) == (0, 1, 1)
    assert fix_content(CHECKER, data, "md").data == expected
    assert edit_content(data, "md", [(finding, "An")]) == expected


REFUSALS = [
    ("txt", "A error.".encode("utf-16"), "UTF-16"),
    ("txt", "A error.".encode("utf-16-le"), "UTF-16"),
    ("txt", BOM_UTF8 + "Fine.\ncafé".encode("cp1252"), r"not UTF-8 \(byte 0xe9 on line 2\)"),
    ("md", b"\x89PNG\r\n\x1a\n\0\0", "binary"),
    ("txt", WORD, "zip archive"),
    ("txt", b"%PDF-1.7", "PDF"),
    ("docx", b"%PDF-1.7", "PDF"),
    ("docx", b"{\\rtf1 A error.}", "RTF"),
    ("txt", COMPOUND, r"\.doc\)"),
    ("docx", COMPOUND, r"\.doc\)"),
    ("docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("docx", b"", "empty"),
    ("docx", b"A error.", "not a Word document"),
    ("docx", pack({"content.xml": "<a/>"}), "not a Word document"),
    ("docx", with_body("<workbook/>"), "not a Word document"),
    ("docx", WORD[:-40], "corrupt.*cut short"),
    ("docx", with_body("<w:document>"), "corrupt.*document.xml.*not well-formed"),
    ("docx", with_body('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "document type"),
    ("docx", pack({k: v for k, v in unpack(WORD).items() if k != BODY}), "corrupt.*missing"),
    ("docx", docx("<w:sdt>" * 500, paragraph("A"), "</w:sdt>" * 500), "nested deeper"),
]


@pytest.mark.parametrize(("input_format", "data", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_names_its_cause(input_format, data, cause):
    with pytest.raises(AntheError, match=cause) as refusal:
        fix_content(CHECKER, data, input_format)
    assert "\n" not in str(refusal.value)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(AntheError, match="unpacks to more than the limit of 1 MB"):
        check_content(CHECKER, pack(unpack(WORD) | {"zeros": bytes(2**20)}), "docx")


@given(st.integers(0, len(WORD) - 1), st.integers(0, 255))
def test_a_damaged_byte_is_harmless_or_refused(offset, byte):
    data = WORD[:offset] + bytes([byte]) + WORD[offset + 1 :]
    try:
        after = fix_content(CHECKER, data, "docx").after
    except AntheError:
        return
    assert after == "An error.\n"
