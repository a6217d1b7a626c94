import pytest
from support import fake_checker
from word_support import (
    BODY,
    W,
    docx,
    field,
    link,
    math,
    pack,
    paragraph,
    revision,
    run,
    text_box,
    unpack,
)

from anthe.content import check_content
from anthe.formats.word import WordFile
from anthe.gaps import OPAQUE
from anthe.prose import Role

COURIER = '<w:rFonts w:ascii="Courier New"/>'
STYLES = """
    <w:style w:styleId="Nadpis1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Nadpis1"/></w:style>
    <w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
    <w:style w:styleId="Titulek"><w:name w:val="caption"/></w:style>
    <w:style w:styleId="Q"><w:name w:val="Intense Quote"/></w:style>
    <w:style w:styleId="Src"><w:name w:val="Source Code"/></w:style>
    <w:style w:styleId="Verb"><w:name w:val="Verbatim Char"/></w:style>
    <w:style w:styleId="Obsah"><w:name w:val="toc 1"/></w:style>"""


def blocks(*body):
    file = WordFile(docx(*body, styles=STYLES))
    return file.read(file.source).blocks


def findings(data, wants=None):
    return check_content(fake_checker(wants), data, "docx").findings


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def test_findings_name_their_part_and_paragraph():
    wrong = paragraph("It is a error.")
    data = docx(
        paragraph("Fine."),
        paragraph(),
        f"<w:tbl><w:tr><w:tc>{wrong}</w:tc></w:tr></w:tbl>",
        paragraph(text_box(wrong)),
        wrong,
        footnotes=f"<w:footnote>{paragraph('Fine.')}{wrong}</w:footnote>",
        endnotes=f"<w:endnote>{wrong}</w:endnote>",
        header=wrong,
        footer=wrong,
        comments=f'<w:comment w:id="1">{wrong}</w:comment>',
    )
    assert [(f.part, f.paragraph, f.column) for f in findings(data)] == [
        (BODY, 3, 7),
        (BODY, 5, 7),
        (BODY, 6, 7),
        ("word/footnotes.xml", 2, 7),
        ("word/endnotes.xml", 1, 7),
        ("word/header.xml", 1, 7),
        ("word/footer.xml", 1, 7),
    ]


@pytest.mark.parametrize(
    ("piece", "reads_as"),
    [
        (run("ca", "<w:b/>") + "<w:proofErr/><!-- note -->" + run("t"), "cat"),
        (run("ca") + "<w:r><w:softHyphen/></w:r>" + run("t"), "cat"),
        (run("cats") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "cats"),
        (revision("del", "old") + revision("ins", "new"), "new"),
        (revision("moveFrom", "old") + revision("moveTo", "new"), "new"),
        (run("secret", "<w:vanish/>") + run("shown", '<w:vanish w:val="0"/>'), "shown"),
        (link("docs"), "docs"),
        (link("https://example.org/a"), OPAQUE),
        (field(" HYPERLINK x ", "docs"), "docs"),
        (field("ADDIN ZOTERO_ITEM", "(a Author, 2020)"), OPAQUE),
        (run("cats") + field("XE cats", ""), "cats"),
        (f'<w:fldSimple w:instr="REF x">{run("a Figure")}</w:fldSimple>', OPAQUE),
        ('<w:r><w:fldChar w:fldCharType="begin"/></w:r>' + run("unclosed"), "unclosed"),
        (control("<w:text/>", run("typed")), "typed"),
        (control("<w:showingPlcHdr/>", run("Click here")), OPAQUE),
        (control('<w:lock w:val="sdtContentLocked"/>', run("locked")), OPAQUE),
        (math("a+e"), OPAQUE),
        (run("a = ", COURIER) + run("an", COURIER), OPAQUE),
        (run("a apple", '<w:rStyle w:val="Verb"/>'), OPAQUE),
        (run("a", "<w:i/>"), OPAQUE),
        (run("a", "<w:i/>") + run(" cat", "<w:i/>"), "a cat"),
        (run("one") + "<w:r><w:tab/></w:r>" + run("two\nthree"), "one two three"),
    ],
)
def test_what_a_paragraph_holds(piece, reads_as):
    (block,) = blocks(paragraph("We saw ", piece, " there."))
    assert block.text == f"We saw {reads_as} there."


def test_space_in_the_font_of_code_still_parts_words():
    (block,) = blocks(paragraph("We call", run(" main ", COURIER), "first."))
    assert block.text == f"We call {OPAQUE} first."


def test_a_manuscript_in_courier_is_not_code():
    assert len(findings(docx(paragraph(run("It is a error.", COURIER))))) == 1


@pytest.mark.parametrize("token", [math("n"), run("int", COURIER), field("REF x", "Appendix")])
def test_sound_works_through_opaque_tokens(token):
    (finding,) = findings(docx(paragraph("We always need a ", token, " value.")))
    assert finding.replacements == ("an",)


@pytest.mark.parametrize(
    ("formatting", "role"),
    [
        ({"style": "Nadpis1"}, Role.HEADING),
        ({"style": "Mine"}, Role.HEADING),
        ({"properties": '<w:outlineLvl w:val="2"/>'}, Role.HEADING),
        ({"style": "Titulek"}, Role.CAPTION),
        ({"properties": '<w:numPr><w:numId w:val="3"/></w:numPr>'}, Role.LIST_ITEM),
        ({"properties": '<w:numPr><w:numId w:val="0"/></w:numPr>'}, Role.BODY),
        ({"style": "Loop"}, Role.BODY),
    ],
)
def test_roles_come_from_styles(formatting, role):
    assert blocks(paragraph("Some words.", **formatting))[0].role is role


def test_cells_and_quotations():
    cell = f"<w:tbl><w:tr><w:tc>{paragraph('Mean value.')}</w:tc></w:tr></w:tbl>"
    in_table, quotation = blocks(cell, paragraph("So he said.", style="Q"))
    assert (in_table.role, in_table.quoted, quotation.quoted) == (Role.TABLE_CELL, False, True)


@pytest.mark.parametrize("ending", ["", field("ADDIN EN.CITE", "12")])
def test_a_long_paragraph_is_no_heading_for_want_of_a_full_stop(ending):
    text = "We looked at sun for hours. " * 5 + "Nothing more happened"
    assert len(findings(docx(paragraph(text, ending)), {"sun": "the"})) == 5


def test_code_blocks_and_generated_text_are_skipped():
    opening, closing = field("BIBLIOGRAPHY", "@").split(run("@"))
    found = blocks(
        paragraph("a = apple", style="Src"),
        paragraph("A introduction", style="Obsah"),
        control("<w:bibliography/>", paragraph("A essay.")),
        paragraph(opening, "A essay."),
        paragraph("A article.", closing),
        paragraph("Back to prose."),
    )
    assert [block.text for block in found] == ["Back to prose."]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    mark = '<w:rPr><w:del w:id="1" w:author="Eva"/></w:rPr>'
    (finding,) = findings(docx(paragraph("It is a ", properties=mark), paragraph("error.")))
    assert (finding.paragraph, finding.replacements) == (2, ("an",))


def test_strict_files_read_the_same():
    parts = unpack(docx(paragraph("It is a error.")))
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert len(findings(pack(parts | {BODY: parts[BODY].replace(W.encode(), strict)}))) == 1


@pytest.mark.parametrize(
    ("comments", "reported"),
    [
        ({2: "Please reword."}, [1, 2, 3, 4]),
        ({2: "Anthe: ignore"}, [1, 3, 4]),
        ({2: "anthe: ignore doubled"}, [1, 2, 3, 4]),
        ({2: "anthe: off", 3: "anthe: on"}, [1, 4]),
        ({3: "anthe: ignore-file"}, []),
    ],
)
def test_ignore_comments(comments, reported):
    reference = '<w:r><w:commentReference w:id="{}"/></w:r>'
    data = docx(
        *(paragraph("A error came.", reference.format(number)) for number in range(1, 5)),
        comments="".join(
            f'<w:comment w:id="{number}">{paragraph(text)}</w:comment>'
            for number, text in comments.items()
        ),
    )
    assert [finding.paragraph for finding in findings(data)] == reported
