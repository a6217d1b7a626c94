"""What the checks know of single words: the common ones, with their word classes."""

from enum import Flag, auto
from functools import cache, lru_cache
from importlib.resources import files


class Kind(Flag):
    """The things that a word can be. Most words can be several; an unknown one is none."""

    SINGULAR = auto()
    PLURAL = auto()
    ADJECTIVE = auto()
    SUPERLATIVE = auto()
    ADVERB = auto()
    VERB = auto()
    VERB_S = auto()
    PARTICIPLE = auto()
    FUNCTION = auto()

    NOUN = SINGULAR | PLURAL
    ANY_VERB = VERB | VERB_S | PARTICIPLE
    MODIFIER = ADJECTIVE | SUPERLATIVE | PARTICIPLE


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
PREPOSITIONS = words(
    "about above across after against along among amongst around as at before behind below "
    "beneath beside besides between beyond by despite during except for from in inside into like "
    "near of off on onto out outside over per since than through throughout to toward towards "
    "under unlike until up upon versus via with within without"
)
CONJUNCTIONS = words(
    "and although because but if nor or so that then though unless when whenever where whereas "
    "whether while"
)
AUXILIARIES = words(
    "am are be been being can cannot could did do does had has have having is may might must "
    "shall should was were will would aren't can't didn't doesn't don't hasn't isn't wasn't won't"
)
PRONOUNS = words(
    "i me you he him she it we us they them who whom whose which what myself yourself himself "
    "herself itself ourselves themselves someone anyone everyone something anything everything "
    "nothing nobody somebody everybody it's i'm i've i'll you're we're they're that's there's"
)
ALSO_NOUNS = words("while can will must might being")
FUNCTION_WORDS = (
    ARTICLES
    | POSSESSIVES
    | PREPOSITIONS
    | CONJUNCTIONS
    | AUXILIARIES
    | PRONOUNS
    | words(
        "this these those each every some any another no both either neither all such not there "
        "here how why also however therefore thus too again please"
    )
)

# They look like plurals, but can follow "a".
_SINGULAR_IN_S = words(
    "news series species means crossroads gasworks works headquarters barracks lens summons "
    "savings sales corps olympics thanks"
)
_HEADINGS = ("singular", "plural", "adjective", "superlative", "adverb", "verb", "participle")
_ENDINGS = (
    (("s", ""), ("es", ""), ("ies", "y")),
    (("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e")),
    (("er", ""), ("er", "e"), ("ier", "y")),
    (("est", ""), ("est", "e"), ("iest", "y")),
)


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """The lists of a data file, each under its `[heading]`."""
    _credit, *sections = (files(__package__) / "data" / name).read_text("utf-8").split("\n[")
    return {head: words(body) for head, _, body in (part.partition("]") for part in sections)}


@lru_cache(maxsize=50_000)
def kind_of(word: str) -> Kind:
    """What `word` can be as a common word, whatever its case."""
    word = word.lower().replace("’", "'")
    if word in FUNCTION_WORDS:
        return Kind.FUNCTION
    lists = word_lists("lexicon.txt")
    kind = Kind(0)
    for heading in _HEADINGS:
        if word in lists[heading]:
            kind |= Kind[heading.upper()]
    with_s, participle, comparative, superlative = (_stems(word, own) for own in _ENDINGS)
    if with_s & lists["singular"] and not word.endswith(("ss", "ics")):
        kind = kind & ~Kind.SINGULAR | Kind.PLURAL
    if word in _SINGULAR_IN_S:
        kind |= Kind.NOUN
    if with_s & lists["verb"]:
        kind |= Kind.VERB_S
    if participle & lists["verb"]:
        kind |= Kind.PARTICIPLE
    if comparative & lists["adjective"] and not kind & Kind.NOUN:
        kind |= Kind.ADJECTIVE
    if superlative & lists["adjective"] and not kind & (Kind.NOUN | Kind.VERB):
        kind |= Kind.SUPERLATIVE
    return kind


def is_common_word(word: str) -> bool:
    """Whether it is known, and unlike "English" or "Python" mostly written in lower case."""
    return bool(kind_of(word)) and word.lower() not in word_lists("lexicon.txt")["name"]


def _stems(word: str, endings: tuple[tuple[str, str], ...]) -> set[str]:
    stems = {word.removesuffix(end) + restored for end, restored in endings if word.endswith(end)}
    return stems | {stem[:-1] for stem in stems if stem[-2:] == stem[-1:] * 2}  # bigg-est
