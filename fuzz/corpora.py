"""Fuzz the reader of trees or of M2 files: `python fuzz/corpora.py m2 -max_total_time=30`.

Whatever the input, it is read or refused with an `AntheError`.
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["anthe"]):
    from anthe import AntheError
    from anthe.evaluation.m2 import parse_m2
    from anthe.research.treebank import document_of
    from anthe.research.trees import parse_trees

# The fuzzer cannot see into regular expressions, so each byte picks a whole piece of syntax.
_TREE_PIECES = [
    *"() \n\r\t-=é",
    *("(S ", "(NP ", "(NP-SBJ ", "(ROOT ", "(CODE ", "(PP ", "NN", "word", "(-NONE- *)", "(. .)"),
    *("(DT the)", "(DT A)", "(NN dog)", "(POS 's)", "(-LRB- -LRB-)", "(`` ``)", "(VBZ is)"),
]
_M2_PIECES = [
    *" \n\r\t|-019é",
    *("\nS ", "\n\nS a dog runs .", "\nA ", "\nA 0 1|||", "\nA 1 1|||", "\nA -1 -1|||noop|||"),
    *("|||", "ArtOrDet|||", "the", "-NONE-", "|||REQUIRED|||-NONE-|||", "|||REQUIRED|||-NONE-|||0"),
]
_TARGETS = {
    "trees": (_TREE_PIECES, lambda text: document_of("fuzz", parse_trees(text))),
    "m2": (_M2_PIECES, parse_m2),
}
PIECES, PARSE = _TARGETS[sys.argv.pop(1)]


def read(data: bytes) -> None:
    with contextlib.suppress(AntheError):
        PARSE("".join(PIECES[byte % len(PIECES)] for byte in data))


if __name__ == "__main__":
    if PIECES is _TREE_PIECES:
        document_of("first", parse_trees("(NP (NNS dogs))"))  # loads spaCy, slowly
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
