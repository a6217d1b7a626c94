"""Facts of usage, from which the checks draw their reasons and exceptions."""

from typing import NamedTuple

from anthe.checks.lexicon import words
from anthe.checks.noun_phrases import may_continue_phrase
from anthe.checks.words import past_openers, words_after, words_before
from anthe.gaps import Gap

UNCOUNTABLE = words(
    "advice information equipment furniture homework housework luggage baggage news progress "
    "research evidence feedback software hardware knowledge music money traffic weather fun luck "
    "garbage rubbish machinery clothing jewelry jewellery scenery vocabulary slang pollution "
    "electricity oxygen health happiness safety privacy patience courage poverty wealth violence "
    "guidance assistance documentation accommodation transportation employment unemployment "
    "leisure laughter stuff cash bread rice milk damage harm help staff training access "
    "permission spam malware merchandise legislation literacy mathematics physics surveillance"
)
ABSTRACT = words(
    "society nature life technology education science history freedom death love time humanity "
    "mankind crime security water food energy medicine"
)
ALWAYS_COUNTED = words(
    "answer argument article book box bus button car chapter city command company computer "
    "country device document door file folder function idea list machine method model module "
    "node office page paragraph person problem program project question report result section "
    "sentence server student system table task teacher user variable website window word"
)
QUANTITIES = words(
    "few little many much more less dozen hundred thousand million billion two three four "
    "five six seven eight nine ten"
)
SELECTORS = words(
    "first second third fourth fifth sixth seventh eighth ninth tenth last next previous same only "
    "final following former latter main whole entire"
)
UNIQUE = words("sun moon earth world sky universe equator internet horizon") | {"solar system"}
DEFINITE = words("the this these that those my your his her its our their")
RELATIONAL = words(
    "end beginning middle top bottom rest size cost purpose aim number amount use lack absence "
    "presence importance quality effect development"
)
LABELS = words(
    "table figure fig section chapter appendix equation page step line room theorem lemma "
    "algorithm version part"
)
DAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
MONTHS = words(
    "January February March April May June July August September October November December"
)
NAMED_WITH_THE = words(
    "Ocean Sea River Gulf Canal Desert Islands Mountains Alps Himalayas Andes Netherlands "
    "Philippines Bahamas Maldives States Kingdom Republic Union Nations Emirates Thames Nile "
    "Danube Rhine Atlantic Pacific Mediterranean Sahara UK USA US EU UN"
)

# "_" stands where there is no article; a final "." asks that no noun continues the phrase.
_FIXED = """
    in a hurry|once in a while|for a while.|after a while.|as a result|as a whole.|as a rule.
    as a matter of fact|at a time.|a lot of|a lot.|a couple of|a bit.|a bit of|a great deal
    a few|a number of|all of a sudden|make a difference|have a look|take a look|for a long time
    on the other hand|on the one hand|by the way.|in the end.|at the moment.|on the whole.
    on the contrary|in the long run|in the meantime|at the same time|in the past.|in the future.
    all the time.|in the morning.|in the afternoon.|in the evening.|tell the truth
    for _ example.|for _ instance.|in _ fact.|of _ course.|in _ general.|in _ particular.
    in _ addition|in _ practice.|in _ detail.|in _ more detail|in _ order to|in _ terms of
    in _ spite of|on _ behalf of|on _ average.|at _ least|at _ home.|at _ night.|at _ work.
    into _ account.|into _ consideration.|keep in _ mind|bear in _ mind|take _ place|take _ part
    take _ care|take _ advantage of|pay _ attention|make _ sense|by _ hand.|by _ mistake.
    by _ accident.|by _ chance.|on _ foot.|on _ purpose.|by _ bus.|by _ car.|by _ train.
    by _ plane.|go to _ bed.|in _ touch.|from _ time to time|_ most of
    in _ recent years|for _ breakfast.|for _ lunch.|for _ dinner.
"""
# Right in Britain, where American English, and so the engines' training text, has an article.
_BRITISH = """
    in _ future.|in _ hospital.|to _ hospital.|into _ hospital.|from _ hospital.|out of _ hospital.
    at _ university.|to _ university.|from _ university.|in _ theatre.|at _ table.|in _ post.
    in _ government.|in _ opposition.|on _ holiday.|at _ weekends.
"""


class _Phrase(NamedTuple):
    before: list[str]
    article: str
    after: list[str]
    is_complete: bool  # no noun may continue it


def _parse(phrase: str) -> _Phrase:
    own = phrase.rstrip(".").split()
    gap = next(index for index, word in enumerate(own) if word in ("a", "the", "_"))
    return _Phrase(own[:gap], own[gap].strip("_"), own[gap + 1 :], phrase.endswith("."))


def _parse_all(table: str) -> list[_Phrase]:
    return [_parse(phrase) for line in table.strip().splitlines() for phrase in line.split("|")]


FIXED_PHRASES, BRITISH_PHRASES = _parse_all(_FIXED), _parse_all(_BRITISH)


def phrase_made(phrases: list[_Phrase], text: str, gap: Gap, article: str) -> str | None:
    """The one of `phrases` that `article` makes of the words around the gap, if any."""
    before = [word.lower() for word in words_before(text, gap.start, 3)]
    after = [word.lower() for word in words_after(text, past_openers(text, gap.word_start), 4)]
    for phrase in phrases:
        if (
            phrase.article == article
            and after[: len(phrase.after)] == phrase.after
            and before[len(before) - len(phrase.before) :] == phrase.before
            and not (phrase.is_complete and may_continue_phrase(after[len(phrase.after)]))
        ):
            return " ".join(filter(None, [*phrase.before, article, *phrase.after]))
    return None
