from io import BytesIO
from itertools import count

import pytest
from docx import Document
from hypothesis import given
from hypothesis import strategies as st
from support import fake_checker
from word_support import (
    BODY,
    docx,
    field,
    link,
    marked,
    math,
    pack,
    paragraph,
    rejected,
    revision,
    run,
    select,
    text_box,
    unpack,
)

from anthe.content import check_content, edit_content, fix_content
from anthe.formats.word import WordFile

CHECKER = fake_checker({"sun": "the", "advice": "", "dog": "a/the"})


def fixed(data):
    return fix_content(CHECKER, data, "docx").data


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["It is a error."], "It is [-a-]{+an+} error."),
        (["We saw sun rise."], "We saw {+the +}sun rise."),
        (["We gave an advice."], "We gave [-an -]advice."),
        (["Sun is hot, and the sun is big."], "[-S-]{+The s+}un is hot, and the sun is big."),
        (["The advice is free."], "[-The a-]{+A+}dvice is free."),
        (["Close the the door."], "Close the [-the -]door."),
        (["It is a", "n", " c", "at."], "It is [-an-]{+a+} cat."),
        (["We gave an", "<w:r><w:br/></w:r>", "advice."], "We gave[- an-]advice."),
    ],
)
def test_changes_are_as_small_as_can_be(pieces, expected):
    assert marked(fixed(docx(paragraph(*pieces)))) == expected


@pytest.mark.parametrize("opening", [[], ["We saw "], [run("Note: ", "<w:b/>")]])
@pytest.mark.parametrize("noun", [link("sun"), field("HYPERLINK x", "sun"), run("sun", "<w:i/>")])
def test_an_article_goes_in_front_of_a_link_or_an_emphasis(opening, noun):
    data = fixed(docx(paragraph(*opening, noun, run(" rise early.", '<w:sz w:val="20"/>'))))
    (insertion,) = select(data, "//w:p/w:ins[not(preceding::w:fldChar)][contains(., 'he ')]")
    assert not insertion.findall(".//{*}b") + insertion.findall(".//{*}i")


def test_an_article_joins_a_sentence_that_is_all_bold():
    data = fixed(docx(paragraph(run("Sun is up.", "<w:b/>"), " So we can all go out at last.")))
    assert select(data, "//w:ins/w:r[w:rPr/w:b]/w:t/text()")[0] == "The "


def test_new_text_keeps_the_font_but_not_its_history():
    font = '<w:sz w:val="28"/><w:rPrChange w:id="1" w:author="Eva"><w:rPr/></w:rPrChange>'
    data = fixed(docx(paragraph(run("We saw sun and a error.", font))))
    assert select(data, "//w:ins//w:sz/@w:val") == ["28", "28"]
    assert not select(data, "//w:ins//w:rPrChange")
    assert len(set(ids := select(data, "//@w:id"))) == len(ids)


def test_someone_elses_insertion_stays_theirs():
    data = fixed(docx(paragraph(revision("ins", "It is a error."))))
    assert select(data, "//w:p/w:ins/@w:author") == ["Eva", "anthe", "Eva"]
    assert select(data, "//w:ins[@w:author='Eva']/w:del[@w:author='anthe']//text()") == ["a"]


def test_both_copies_of_a_text_box_change():
    data = fixed(docx(paragraph(text_box(paragraph("A error.") * 2))))
    assert marked(data) == "[-A-]{+An+} error." * 4


def test_only_the_parts_with_errors_change():
    note = f"<w:footnote>{paragraph('A error.')}</w:footnote>"
    before = unpack(docx(paragraph("Fine."), footnotes=note)) | {"word/media/1.png": b"\x89PNG"}
    data = fixed(pack(before))
    after = unpack(data)
    assert list(after) == list(before)
    assert [part for part in before if before[part] != after[part]] == ["word/footnotes.xml"]
    assert marked(data, "word/footnotes.xml") == "[-A-]{+An+} error."


def test_a_file_without_errors_keeps_its_bytes():
    data = docx(paragraph("We run", run(" main ", '<w:rStyle w:val="Code"/>'), "first."))
    assert fixed(data) == data


def test_a_chosen_replacement_is_tracked():
    data = docx(paragraph("We saw dog and a error."))
    first, _ = check_content(CHECKER, data, "docx", level="likely").findings
    edited = edit_content(data, "docx", [(first, first.replacements[1])])
    assert marked(edited) == "We saw {+the +}dog and a error."


def test_another_library_opens_the_result():
    document, saved = Document(), BytesIO()
    document.add_paragraph("It is a error.")
    document.sections[0].header.add_paragraph("A essay")
    document.save(saved)
    data = fixed(saved.getvalue())
    assert Document(BytesIO(data)).paragraphs[0].text == "It is  error."  # it skips revisions
    assert marked(data, "word/header1.xml") == "[-A-]{+An+} essay"


SENTENCES = st.sampled_from(
    [
        "Sun is a old star. ",
        "The advice on the the sun is an cheap advice. ",
        "We saw sun 🙂 & an  advice\u00a0in a\u00a0hour. ",
        "A error (a ugly one) came. ",
    ]
)
SHAPES = st.sampled_from(
    [
        run,
        link,
        lambda text: run(text, "<w:b/>"),
        lambda text: run(text).replace("</w:r>", "<w:tab/></w:r>"),
        lambda text: run(text).replace("</w:r>", "<w:br/><w:t>sun</w:t></w:r>"),
        lambda text: revision("ins", text),
        lambda text: revision("del", "gone") + run(text),
        lambda text: field("HYPERLINK x", text),
        lambda text: field("REF x", "Item") + run(text),
        lambda text: math("n") + run(text),
        lambda text: run(text, '<w:rStyle w:val="Code"/>'),
        lambda text: run(text) + text_box(paragraph("A error.")),
    ]
)


@st.composite
def paragraphs(draw):
    text = "".join(draw(st.lists(SENTENCES, min_size=1, max_size=3)))
    cuts = sorted(draw(st.sets(st.integers(1, len(text) - 1), max_size=8)))
    spans = zip([0, *cuts], [*cuts, len(text)], strict=True)
    return paragraph(*(draw(SHAPES)(text[start:end]) for start, end in spans))


@given(st.lists(paragraphs(), min_size=1, max_size=3))
def test_rejecting_gives_the_original_and_accepting_the_fixed_text(body):
    numbers, *pieces = count(1), *"".join(body).split('"900"')
    data = docx(pieces[0], *(f'"{next(numbers)}"{piece}' for piece in pieces[1:]))
    result = fix_content(CHECKER, data, "docx")
    assert rejected(result.data) == rejected(data)
    assert WordFile(result.data).source == result.after
    assert fixed(result.data) == result.data
    assert len(set(ids := select(result.data, "//@w:id"))) == len(ids)
    assert {**unpack(result.data), BODY: b""} == {**unpack(data), BODY: b""}
