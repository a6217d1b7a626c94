from collections import Counter
from random import Random

import pytest

from anthe.gaps import Article, find_gaps
from anthe.training.drills import Drills
from anthe.training.faults import with_fault
from anthe.training.noise import Damage, Noise
from anthe.training.word_statistics import WordStatistics

TEXT = (
    "The student wrote an essay about music. Students like the music of a city. "
    "Paris has many students, and the students love Paris."
)
WORDS = WordStatistics([TEXT] * 50)


def damaged(damage, seeds=300):
    return [Noise(WORDS).apply(TEXT, damage, Random(seed)) for seed in range(seeds)]


def test_the_answers_are_the_original_articles():
    for text, answers in damaged(Damage(0.6)):
        found = [answers[gap.word_start] for gap in find_gaps(text) if gap.word_start in answers]
        assert found == [gap.written for gap in find_gaps(TEXT)]


def test_all_six_errors_occur():
    errors = Counter(
        (gap.written, answers[gap.word_start])
        for text, answers in damaged(Damage(0.3))
        for gap in find_gaps(text)
        if answers.get(gap.word_start, gap.written) is not gap.written
    )
    assert len(errors) == 6
    assert errors.most_common(1)[0][0] == (Article.NONE, Article.THE)


def test_the_capital_moves_with_the_article():
    texts = " ".join(text for text, _ in damaged(Damage(0.6)))
    for expected in ("Student wrote", ". The students like", ". The Paris has"):
        assert expected in texts
    for betraying in (". student wrote", "The Students", ". the "):
        assert betraying not in texts


def test_stripping_takes_every_article():
    assert damaged(Damage(0.3, strip=True), 1)[0].text == (
        "Student wrote essay about music. Students like music of city. "
        "Paris has many students, and students love Paris."
    )


def test_text_with_more_common_noun_phrases_is_denser():
    texts = ["Students like the music of a city.", "Paris has many students.", "Paris, 1900."]
    first, second, third = map(Noise(WORDS).density, texts)
    assert first > second >= third == 0


def test_commas_are_lost_only_among_other_faults():
    assert all("students, " in text for text, _ in damaged(Damage(0.3)))
    assert any("," not in text for text, _ in damaged(Damage(0.3, other_faults=0.5)))


@pytest.mark.parametrize(
    ("word", "fault"),
    [("students", "student"), ("has", "have"), ("of", ""), ("my", ""), ("Paris", "paris")],
)
def test_other_faults(word, fault):
    forms = Counter(with_fault(word, 0.5, WORDS, Random(seed)) for seed in range(300))
    assert 0 < forms[fault] < forms[word]
    assert with_fault(word, 0, WORDS, Random(0)) == word


def test_drills_plant_errors_at_uncountable_nouns_and_fixed_phrases():
    corpus = ["We need advice. We need a plan. We left in a hurry.", "Bring the advice."] * 10
    words = WordStatistics(corpus)
    drills, texts = Drills(corpus, words), set()
    for seed in range(100):
        sentence, word_start, wrong = drills.draw(Random(seed))
        damage = Damage(1e-9, planted={word_start: wrong})
        texts.add(Noise(words).apply(sentence, damage, Random(0)).text)
    assert {"We need an advice.", "We left in hurry."} <= texts
    assert not texts & {"We need advice.", "We left in a hurry."}
