"""What one of the writer's macros does, learnt by reading its body with marked arguments."""

import re
from collections.abc import Callable
from typing import NamedTuple

from anthe.formats.latex.commands import Command, Trace
from anthe.formats.latex.macros import Definition
from anthe.formats.spoken import spoken_code
from anthe.gaps import OPAQUE
from anthe.prose import Document, Prose, Role

_BEFORE, _AFTER, _ARGUMENT = "Qbefore", "Qafter", "Qargument"
_ASIDES = {Role.HEADING: "h", Role.CAPTION: "c"}
_WORDS = re.compile(r"(?:e\.g|i\.e|cf|etc|et al|vs|resp|w\.r\.t|viz)\.?,?", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:an?|the) (?=\S)", re.IGNORECASE)


class Meaning(NamedTuple):
    command: Command
    words: str = ""  # an abbreviation, or the article that the macro's noun comes with


def meaning_of(definition: Definition, read: Callable[[str], Document]) -> Meaning:
    marks = [f"{_ARGUMENT}{number + definition.optional}" for number in range(1, 10)]
    marks = marks[: definition.arity]
    body = re.sub(r"#(\d)", rf"{_ARGUMENT}\1", definition.body)
    blocks = read(f"{_BEFORE} {body}{{}} {_AFTER}").blocks
    main = next((block for block in blocks if block.text.startswith(_BEFORE)), None)
    if main is None or not main.text.endswith(_AFTER):
        return Meaning(Command(_letters(marks, blocks, definition), Trace.BREAK))
    start = len(_BEFORE) + 1
    shown = main.text[start : -len(_AFTER)].strip()
    spoken = main.spoken.get(start) if shown.startswith(OPAQUE) else spoken_code(shown)
    if shown.strip("“”") in marks or (shown == OPAQUE and spoken in marks):
        letter = "v" if shown == OPAQUE else "q" if "“" in shown else "t"
        return Meaning(Command("".join(letter if m in (spoken or "") else "-" for m in marks)))
    letters = _letters(marks, blocks, definition)
    if not shown:
        return Meaning(Command(letters))
    if _WORDS.fullmatch(shown):
        return Meaning(Command(letters), shown)
    if article := _ARTICLE.match(shown):
        return Meaning(Command(letters, Trace.NOUN), article[0].strip())
    is_sure = spoken and _ARGUMENT not in spoken
    return Meaning(Command(letters, Trace.NOUN, spoken if is_sure else None))


def _letters(marks: list[str], blocks: tuple[Prose, ...], definition: Definition) -> str:
    """An argument that makes a block of its own is prose; the others are not read."""
    roles = {block.text.rstrip(".:"): block.role for block in blocks}
    letters = (_ASIDES.get(roles[mark], "n") if mark in roles else "-" for mark in marks)
    return "".join(letters) + "?" * (definition.optional and not marks)
