"""Base noun phrases in the Penn Treebank's manner, from spaCy's dependency parse."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from anthe.gaps import Article
from anthe.research.heads import head_child
from anthe.research.records import Phrase, article_slot, trim_punctuation

if TYPE_CHECKING:
    from spacy.tokens import Token

_PARENTS = {
    **dict.fromkeys(("nsubj", "nsubjpass", "expl"), "S"),
    **dict.fromkeys(("dobj", "dative", "attr", "oprd", "npadvmod"), "VP"),
    **dict.fromkeys(("appos", "conj", "poss"), "NP"),
    "pobj": "PP",
}
_POSTMODIFIERS = {"prep": "PP", "relcl": "SBAR", "acl": "VP", "appos": "NP", "conj": "NP"}
_MODIFIERS = frozenset({"compound", "nmod", "amod", "nummod", "quantmod", "det", "predet"})
_INSIDE = _MODIFIERS | {"poss", "advmod"}
_PRONOUNS = frozenset({"PRP", "EX", "CD", "DT", "$"})


def _heads_phrase(token: "Token") -> bool:
    if token.dep_ in _MODIFIERS or token.tag_.startswith("W") or token.tag_ == "PRP$":
        return False
    if token.dep_ in {"conj", "npadvmod"} and token.head.dep_ in _MODIFIERS:
        return False  # "oil and gas prices", "state owned firms"
    if token.tag_.startswith("NN") or token.tag_ in _PRONOUNS:
        return True
    return token.dep_ in {"nsubj", "nsubjpass", "dobj", "pobj"} and token.tag_[:2] in {"JJ", "VB"}


def _edges(token: "Token") -> tuple["Token", "Token"]:
    """The phrase's first and last token: modifiers on the left; 's or a number on the right."""
    first = next((child.left_edge for child in token.lefts if child.dep_ in _INSIDE), token)
    last = token
    for child in token.rights:
        if child.i == last.i + 1 and (child.tag_ == "POS" or child.dep_ == "nummod"):
            last = child
    return first, last


def _sibling(token: "Token", following: "Token | None") -> str:
    """The Penn category of what follows the phrase within a larger noun phrase."""
    if following is None:
        return ""
    if token.dep_ == "poss":
        return following.tag_
    for child in token.rights:
        if child.left_edge.i <= following.i <= child.right_edge.i:
            return _POSTMODIFIERS.get(child.dep_, child.tag_)
    return ""


def find_phrases(tokens: Sequence["Token"]) -> Iterator[Phrase]:
    """The phrases of a sentence, unlabelled. `tokens` may omit some of the parse's tokens."""
    words, tags = [token.text for token in tokens], [token.tag_ for token in tokens]
    index = {token.i: number for number, token in enumerate(tokens)}
    for token in filter(_heads_phrase, tokens):
        first, last = _edges(token)
        span = [index[i] for i in range(first.i, last.i + 1) if i in index]
        start, end = trim_punctuation(tags, span[0], span[-1] + 1)
        modified = any(child.dep_ in _POSTMODIFIERS for child in token.rights)
        parent = "NP" if modified else _PARENTS.get(token.dep_, "")
        following = tokens[end] if end < len(tokens) and parent == "NP" else None
        yield Phrase(
            start,
            end,
            head=_head(tags, start, end, index[token.i]),
            slot=article_slot(words, tags, start, end),
            label=Article.NONE,
            parent=parent,
            sibling=_sibling(token, following),
            governor=index.get(token.head.i) if parent in {"VP", "PP"} else None,
        )


def _head(tags: Sequence[str], start: int, end: int, parsed: int) -> int:
    """Collins's head among the phrase's own words, which follow any possessive inside it."""
    own = max((i + 1 for i in range(start, parsed) if tags[i] == "POS"), default=start)
    return own + head_child("NP", tags[own:end])
