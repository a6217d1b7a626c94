import numpy as np
import pytest

from anthe.engines.protocol import Passage, Task
from anthe.engines.second_look import attempts, revise
from anthe.engines.windows import windows_of
from anthe.gaps import Article

TEXT = "Sun is up. The most people eat the egg. We  left."


def doubting(word, wanted, task=Task.CORRECT):
    (window,) = windows_of(Passage(TEXT), task)
    rows = np.eye(4, 3, dtype=np.float32)[list(window.questions)] * 0.9
    rows[window.word_starts.index(TEXT.index(word)), wanted] = 9
    return rows, list(attempts(window, rows))


@pytest.mark.parametrize(
    ("word", "wanted", "edited"),
    [
        ("Sun", Article.THE, "The sun is up."),
        ("most", Article.NONE, "Most people eat the egg."),
        ("egg", Article.A, "The most people eat an egg."),
        ("left", Article.THE, "We  the left."),
    ],
)
def test_the_edit_is_tried_in_its_sentence(word, wanted, edited):
    _, (attempt,) = doubting(word, wanted)
    (start,) = attempt.sentence.word_starts
    assert attempt.sentence.text == edited
    assert edited[start:].lower().startswith(word.lower())
    assert attempt.sentence.questions == (wanted,)


def test_restoring_takes_no_second_look():
    assert doubting("Sun", Article.THE, Task.RESTORE)[1] == []


def test_the_second_answer_moves_the_first():
    def odds(liked):
        rows, (attempt,) = doubting("Sun", Article.THE)
        revise(rows, attempt, np.array([[1 - liked, liked, 0]], np.float32))
        return rows[0, Article.THE] / rows[0, Article.NONE]

    assert odds(0.5) < odds(np.nan) == pytest.approx(10)
    assert odds(0.999) > 10
