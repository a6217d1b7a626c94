"""Collins's head rules, from his thesis on head-driven statistical parsing."""

from collections.abc import Sequence

from anthe.research.trees import Tree

_FROM_LEFT = {
    "ADJP": "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
    "INTJ": "",
    "NAC": "NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "PRN": "",
    "QP": "$ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
    "S": "TO IN VP S SBAR ADJP UCP NP",
    "SBAR": "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "SQ S SINV SBARQ FRAG",
    "SINV": "VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "VBZ VBD VBP VB MD VP SQ",
    "VP": "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
    "WHADJP": "CC WRB JJ ADJP",
    "WHNP": "WDT WP WP$ WHADJP WHPP WHNP",
}
_FROM_RIGHT = {
    "ADVP": "RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "CC RB IN",
    "FRAG": "",
    "LST": "LS :",
    "PP": "IN TO VBG VBN RP FW",
    "PRT": "RP",
    "RRC": "VP NP ADVP ADJP PP",
    "UCP": "",
    "WHADVP": "CC WRB",
    "WHPP": "IN TO FW",
}
# Noun phrases search for any of a set at once. NML is newer than Collins, and counts as NX.
_NOUN_PHRASES = frozenset({"NP", "NX", "NML"})
_NOUN_SEARCHES = (
    (True, {"NN", "NNP", "NNPS", "NNS", "NX", "NML", "POS", "JJR"}),
    (False, {"NP"}),
    (True, {"$", "ADJP", "PRN"}),
    (True, {"CD"}),
    (True, {"JJ", "JJS", "RB", "QP"}),
)


def head_child(category: str, children: Sequence[str]) -> int:
    """Which of a phrase's children, given by their labels, is its head."""
    if category in _NOUN_PHRASES:
        return _search(children, _NOUN_SEARCHES, default_right=True)
    from_right = category in _FROM_RIGHT
    priorities = (_FROM_RIGHT if from_right else _FROM_LEFT).get(category, "").split()
    return _search(children, [(from_right, {p}) for p in priorities], default_right=from_right)


def _search(
    children: Sequence[str], searches: Sequence[tuple[bool, set[str]]], *, default_right: bool
) -> int:
    for from_right, wanted in searches:
        if found := [index for index, label in enumerate(children) if label in wanted]:
            return found[-1] if from_right else found[0]
    return len(children) - 1 if default_right else 0


def head_word(tree: Tree) -> Tree:
    while tree.children:
        tree = tree.children[head_child(tree.label, [child.label for child in tree.children])]
    return tree
