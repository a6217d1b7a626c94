"""Text as the tagger's network reads it, the same in training and in use."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from anthe.engines.protocol import Task
from anthe.errors import AntheError
from anthe.gaps import OPAQUE, Article

TOKENIZER_FILE = "tokenizer.json"
MAX_TOKENS = 500  # the encoder has 512 positions
RESTORE_QUESTION = len(Article)
QUESTIONS = RESTORE_QUESTION + 1
"""A head answers one question for each article the writer may have put, and one for `restore`."""

# One character for one, so that offsets hold. The encoder takes "Z" for a variable or a name,
# which is how code and math behave in a sentence.
_PLAIN = str.maketrans(f"‘’“”‐‑\t\n\r\f\v\xa0\u2009\u202f{OPAQUE}", "''\"\"--        Z")


class Tokens(NamedTuple):
    ids: list[int]
    words: list[int]  # the index of each word's first token; it lacks words past MAX_TOKENS


class TextEncoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.encode_special_tokens = True  # "<s>" in a text is text
        start, self._end, marker, self._space = map(self._id, ["<s>", "</s>", "<unk>", "Ġ"])
        self._openings = {Task.CORRECT: [start], Task.RESTORE: [start, marker]}

    def _id(self, token: str) -> int:
        if (found := self._tokenizer.token_to_id(token)) is None:
            raise AntheError(f"the tokenizer is not RoBERTa's: it lacks {token}")
        return found

    def encode(self, text: str, word_starts: Sequence[int], task: Task) -> Tokens:
        plain = text.translate(_PLAIN).encode(errors="replace").decode()
        encoding = self._tokenizer.encode(plain, add_special_tokens=False)
        kept = [
            (token, end)
            for token, (_, end) in zip(encoding.ids, encoding.offsets, strict=True)
            if token != self._space  # so that the width of a space makes no difference
        ][:MAX_TOKENS]
        opening = self._openings[task]
        ends = [end for _, end in kept]
        firsts = [bisect_right(ends, start) for start in word_starts]
        return Tokens(
            [*opening, *(token for token, _ in kept), self._end],
            [len(opening) + first for first in firsts if first < len(kept)],
        )


def question(written: Article, task: Task) -> int:
    return RESTORE_QUESTION if task is Task.RESTORE else int(written)
