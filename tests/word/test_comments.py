from io import BytesIO

from docx import Document
from support import fake_checker
from word_support import docx, math, paragraph, rejected, revision, select, text_box

from anthe.content import check_content, comment_content
from anthe.gaps import OPAQUE

CHECKER = fake_checker({"sun": "the", OPAQUE: "the"})


def commented(data):
    return comment_content(data, check_content(CHECKER, data, "docx").findings)


def comments(data):
    return list(Document(BytesIO(data)).comments)


def commented_text(data, number):
    after = f"preceding::w:commentRangeStart[@w:id={number}]"
    before = f"following::w:commentRangeEnd[@w:id={number}]"
    return "".join(select(data, f"//*[self::w:t or self::m:t][{after}][{before}]/text()"))


def test_each_finding_becomes_a_comment_on_its_words():
    data = docx(paragraph("A error hid s", revision("ins", "un from "), math("x"), " today."))
    findings = check_content(CHECKER, data, "docx").findings
    result = comment_content(data, findings)
    found = comments(result)
    assert [commented_text(result, comment.comment_id) for comment in found] == ["A", "sun", "x"]
    assert {comment.author for comment in found} == {"anthe"}
    assert found[1].text == f"“sun” → “the sun”. {findings[1].message}"
    assert found[2].text.startswith("“…” → “the …”.")
    assert [unit for unit in rejected(result) if "commentReference" not in unit[0]] == rejected(
        data
    )


def test_earlier_comments_stay():
    earlier = f'<w:comment w:id="7" w:author="Eva">{paragraph("Good.")}</w:comment>'
    found = comments(commented(docx(paragraph("A error."), comments=earlier)))
    assert [(c.comment_id, c.author) for c in found] == [(7, "Eva"), (8, "anthe")]


def test_headers_and_text_boxes_get_their_comments_in_the_body():
    wrong = paragraph("A error.")
    result = commented(docx(paragraph("Fine."), paragraph(text_box(wrong)), header=wrong))
    assert [c.text.partition(":")[0] for c in comments(result)] == ["In a text box", "In a header"]
    assert len(select(result, "/*/w:body/w:p/w:r/w:commentReference")) == 2


def test_a_footnote_gets_its_comments_where_its_mark_is():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{paragraph("A error.")}</w:footnote>'
    result = commented(docx(paragraph("Fine."), paragraph("Marked.", mark), footnotes=note))
    assert comments(result)[0].text.startswith("In a footnote: “A” → “An”.")
    assert select(result, "//w:p[.//w:commentReference]//text()") == ["Marked."]


def test_without_findings_the_copy_is_the_same():
    data = docx(paragraph("Fine."))
    assert commented(data) == data
