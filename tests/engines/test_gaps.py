import pytest
from hypothesis import given
from hypothesis import strategies as st

from anthe.engines.protocol import Passage, Task
from anthe.engines.windows import WINDOW_GAPS, windows_of
from anthe.gaps import OPAQUE, find_gaps
from anthe.sentences import sentence_spans

PIECES = [
    "the ",
    "A ",
    "an ",
    "cat",
    " ",
    "  ",
    ". ",
    '"',
    "(",
    ")",
    "It ",
    "é",
    "😀",
    "\n",
    OPAQUE,
]
texts = st.lists(st.sampled_from(PIECES), max_size=400).map("".join)


def gaps_of(text):
    return [
        text[gap.word_start : gap.word_end] + (f"<{gap.written.name}" if gap.written else "")
        for gap in find_gaps(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cat ate an egg.", ["cat<THE", "ate", "egg<A"]),
        ('a "good" idea', ['"<A', "good", "idea"]),
        ('said "The end"', ["said", '"', "end<THE"]),
        ("vitamin A helps", ["vitamin", "A", "helps"]),
        ("in The Hague", ["in", "The", "Hague"]),
        ("let a and b", ["let", "a", "and", "b"]),
        ("a $5 state-of-the-art toy", ["$5<A", "state-of-the-art", "toy"]),
        (f"the {OPAQUE} flag", [f"{OPAQUE}<THE", "flag"]),
    ],
)
def test_gaps(text, expected):
    assert gaps_of(text) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Li left. ", "We stayed."],
        ['He said "no." ', "Then he left."],
        ['A stray " mark is here. ', "It ends. ", 'So " does this.'],
        ["It rained. "] * 3000,
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@given(texts, st.sampled_from(Task))
def test_windows_ask_about_each_gap_once(text, task):
    asked = [
        window.text[start]
        for window in windows_of(Passage(text, "What went before."), task)
        for start in window.word_starts
    ]
    assert asked == [text[gap.word_start] for gap in find_gaps(text)]


def test_a_long_sentence_is_cut_with_words_on_both_sides():
    text = " ".join(f"w{number}" for number in range(1000))
    _, second, *_ = windows = list(windows_of(Passage(text), Task.CORRECT))
    assert max(len(window.word_starts) for window in windows) <= WINDOW_GAPS
    assert len(second.text[: second.word_starts[0]].split()) == 15
    assert len(second.text[second.word_starts[-1] :].split()) == 16


def test_an_article_edit_changes_only_its_own_window():
    rest = " ".join(f"Sentence number {number} is here." for number in range(100))
    before = list(windows_of(Passage(f"Sun is up. {rest}"), Task.CORRECT))
    after = list(windows_of(Passage(f"The sun is up. {rest}"), Task.CORRECT))
    assert before[0] != after[0]
    assert before[1:] == after[1:]


def test_restoring_reads_the_preceding_text():
    (window,) = windows_of(Passage("Dog barked.", "I saw dog."), Task.RESTORE)
    assert window.text == "I saw dog. Dog barked."
    assert window.word_starts == (11, 15)
