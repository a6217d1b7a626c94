"""Every code that a finding can have, with the rule behind it.

`anthe explain` and docs/codes.md both show this table. The grammar follows chapter 1 of
Auersperger's thesis, which draws on Quirk et al. (1985) and Dušková et al. (2006).
"""

from collections.abc import Iterable
from typing import NamedTuple

from anthe.errors import AntheError


class Example(NamedTuple):
    wrong: str
    right: str


class Rule(NamedTuple):
    title: str
    explanation: str
    examples: tuple[Example, ...]


def _rule(title: str, explanation: str, *examples: tuple[str, str]) -> Rule:
    return Rule(title, explanation, tuple(Example(*example) for example in examples))


RULES: dict[str, Rule] = {
    "sound": _rule(
        '"a" or "an" goes by sound',
        'Write "an" before a vowel sound and "a" before any other, whatever the spelling. Read '
        "letters, numbers and symbols aloud to tell. Words that people say in two ways, such as "
        "SQL, herb and historic, take either.",
        ("It took a hour.", "It took an hour."),
        ("She joined an European team.", "She joined a European team."),
        ("He needs a MRI scan.", "He needs an MRI scan."),
        ("Prices showed a 8% rise.", "Prices showed an 8% rise."),
    ),
    "doubled": _rule(
        "One determiner is enough",
        'An article cannot stand beside another article, a possessive such as "my", or a word '
        'such as "this" or "each". They all fill the same place in front of the noun.',
        ("Close the the door.", "Close the door."),
        ("I lost the my keys.", "I lost my keys."),
    ),
    "countable": _rule(
        "A singular countable noun needs a determiner",
        'A noun for one thing that can be counted does not stand alone. Use "a" or "an" for one '
        'of many, or for something new to the reader, and "the" if the reader knows which one.',
        ("She has small dog.", "She has a small dog."),
        ("He works as engineer.", "He works as an engineer."),
    ),
    "uncountable": _rule(
        'An uncountable noun takes no "a"',
        "Nouns such as advice, information and equipment name a mass without units, even where "
        'other languages count them. Use no article, "some", or a unit: "a piece of advice". '
        'They take "the" only when a particular portion is meant.',
        ("He gave me an advice.", "He gave me advice."),
        ("We need a new equipment.", "We need new equipment."),
    ),
    "plural": _rule(
        'A plural takes no "a"',
        '"A" and "an" mean one. Drop the article, or make the noun singular.',
        ("They are a doctors.", "They are doctors."),
    ),
    "generic": _rule(
        "Things in general take no article",
        "A plural or an uncountable noun without an article speaks of the whole class. With "
        '"the" it points to particular ones, which the reader must be able to identify.',
        ("In general, the cats are lazy.", "In general, cats are lazy."),
        ("The most people agree.", "Most people agree."),
    ),
    "mentioned": _rule(
        'What was mentioned before takes "the"',
        'A thing enters the text with "a". From then on the reader knows which one is meant, '
        'and it takes "the".',
        ("We saw a play. Sadly, play was dull.", "We saw a play. Sadly, the play was dull."),
    ),
    "unique": _rule(
        'What there is only one of takes "the"',
        "Where the world or the situation offers just one, the reader knows which is meant: the "
        "sun, the equator, the internet.",
        ("Clouds hid sun.", "Clouds hid the sun."),
    ),
    "superlative": _rule(
        'A superlative or an ordinal takes "the"',
        'Words such as "best", "first", "same" and "only" single out one thing by their meaning.',
        ("It is a best film of the year.", "It is the best film of the year."),
        ("We had same idea.", "We had the same idea."),
    ),
    "specified": _rule(
        'A noun defined by what follows takes "the"',
        'An of-phrase or a clause after the noun can say which one is meant: "the roof of the '
        'house". Where it still leaves several, "a" is right: "a page of the book".',
        ("Snow lay on roof of the house.", "Snow lay on the roof of the house."),
    ),
    "name": _rule(
        "A name has its own article, or none",
        "Most names of people, countries, cities, lakes, mountains, languages and months take no "
        'article, nor do labels such as "Table 3". Seas, rivers, mountain ranges, and countries '
        'with a plural or a common noun in their name take "the". A project can list its own '
        "names in its settings.",
        ("She lives in Netherlands.", "She lives in the Netherlands."),
        ("We flew to the Japan.", "We flew to Japan."),
        ("See the Table 3.", "See Table 3."),
    ),
    "fixed-phrase": _rule(
        "A fixed phrase keeps its form",
        "Many set phrases have an article, or lack one, by custom alone: in a hurry, on the "
        "other hand, by train, take into account. Learn each as a whole.",
        ("I am in hurry.", "I am in a hurry."),
        ("We came by the train.", "We came by train."),
    ),
    "missing": _rule(
        "An article is missing",
        "The sentence reads as if it needs an article here, though no single rule is sure to be "
        'the reason. Use "the" if the reader can tell which one is meant, and otherwise "a" or '
        '"an". In settings and ignore comments this code stands for every missing article.',
        ("Please mind gap.", "Please mind the gap."),
    ),
    "unnecessary": _rule(
        "An article is not needed",
        "The sentence reads better without this article, though no single rule is sure to be the "
        "reason. In settings and ignore comments this code stands for every needless article.",
        ("The plan is under the review.", "The plan is under review."),
    ),
    "replaced": _rule(
        "The other article fits better",
        '"The" says that the reader can tell which one is meant; "a" and "an" bring in one of '
        "many. In settings and ignore comments this code stands for every change between them.",
        ("There is the fly in my soup.", "There is a fly in my soup."),
    ),
}


def require_codes(codes: Iterable[str]) -> None:
    for code in codes:
        if code not in RULES:
            raise AntheError(f"unknown code {code!r}; the codes are {', '.join(RULES)}")
