import pytest
from support import FakePredictor, checked

from anthe import Checker
from anthe.checks.explanations import explain
from anthe.checks.rules import RULES
from anthe.checks.suggestion import Change
from anthe.formats.text import read
from anthe.gaps import Article, find_gaps


class Knowing(FakePredictor):
    """Wants the articles of one right text."""

    def __init__(self, right):
        super().__init__()
        self.right = find_gaps(right)

    def want(self, text, gap):
        wanted = self.right[find_gaps(text).index(gap)].written
        return None if wanted is gap.written else ("", "the", "a")[wanted]


@pytest.mark.parametrize(
    ("code", "example"),
    [(code, example) for code, rule in RULES.items() for example in rule.examples],
)
def test_every_example_gets_its_own_code(code, example):
    checker = Checker(FakePredictor() if code == "doubled" else Knowing(example.right))
    (finding,) = checker.check(example.wrong)
    assert finding.code == code
    assert checker.fix(example.wrong) == example.right


@pytest.mark.parametrize(
    ("text", "wants", "said"),
    [
        ("It is very small program that runs.", {"very": "a"}, '"program" is singular'),
        ("We found race condition in it.", {"race": "a"}, '"condition" is singular'),
        ("Then teacher arrived.", {"teacher": "a"}, '"teacher" is singular'),
        ("We made a great progress today.", {"great": ""}, '"progress" is uncountable'),
        ("It is most useful tool.", {"most": "the"}, '"most useful" is a superlative'),
        ("We crossed Pacific Ocean in May.", {"pacific": "the"}, '"Pacific Ocean" is a name'),
        ("It is in middle of May.", {"middle": "the"}, 'What follows "middle"'),
        ("It opened in the 1987.", {"1987": ""}, "A year"),
        ("Take it into the account.", {"account": ""}, '"into account"'),
        ("I took a water samples from it.", {"water": ""}, '"samples" is plural'),
        ("A test results were lost.", {"test": ""}, '"results" is plural'),
        ("We need an informations on it.", {"informations": ""}, '"information" is uncountable'),
        ("We rest on the Sundays.", {"sundays": ""}, "every Sunday"),
        ("It opened in the March.", {"march": ""}, "the name of a month"),
    ],
)
def test_the_reason_names_the_right_words(text, wants, said):
    (finding,) = checked(text, wants)
    assert said in finding.message


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("Then user clicks on it.", {"user": "a"}),
        ("It is light, cheap tent.", {"light": "a"}),
        ("It is teacher's pen.", {"teacher's": "a"}),
        ("We have little money.", {"little": "a"}),
        ("We like fruit, for an example apples.", {"example": ""}),
        ("We met UK residents.", {"uk": "the"}),
        ("We saw forest burn.", {"forest": "the"}),
        ("Pay it into the account holder.", {"account": ""}),
        ("It is a research that works.", {"research": "the"}),
        ("We saw a red cat. Then black cat left.", {"black": "the"}),
        ("I think a water flows from it.", {"water": ""}),
        ("We know that a water flows.", {"water": ""}),
        ("I like the Italians.", {"italians": ""}),
    ],
)
def test_an_unsure_reason_gives_way_to_the_general_one(text, wants):
    (finding,) = checked(text, wants)
    assert finding.code in ("missing", "unnecessary", "replaced")


def test_a_capital_that_opens_a_sentence_makes_no_name():
    """An exercise asks why a gap is empty, with the capital still on the word."""
    text = "Wombats are shy."
    gap = find_gaps(text)[0]._replace(written=Article.THE)
    assert explain(read(text).blocks, 0, gap, [Change(0, 0, "")]).code != "name"


def test_an_earlier_mention_is_pointed_out_across_paragraphs():
    text = "We bought a red kettle.\n\nSadly, kettle is broken."
    (finding,) = [f for f in checked(text, {"kettle": "the"}) if f.line == 3]
    (mention,) = finding.related
    assert text[mention.start : mention.end] == "a red kettle"
    assert (mention.line, mention.column) == (1, 11)
    assert '"a red kettle"' in finding.message
