"""A reader for Penn-style bracketed trees that knows the line of every fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from anthe.errors import AntheError

_TOKEN = re.compile(r"[()]|[^\s()]+")
_CATEGORY = re.compile(r"-\w+-|[^-=|]*")
_DEEPEST = 200


@dataclass(eq=False, slots=True)
class Tree:
    """A phrase with its children, or a tag with its word."""

    label: str = ""  # without function tags or indices: NP-SBJ-1 is NP
    word: str | None = None
    children: list["Tree"] = field(default_factory=list)

    def leaves(self) -> Iterator["Tree"]:
        if self.word is not None:
            yield self
        for child in self.children:
            yield from child.leaves()


def _add_word(node: Tree, token: str) -> None:
    if node.children or node.word is not None:
        raise ValueError(f"{token!r} has no tag of its own")
    if node.label:
        node.word = token
    else:
        node.label = _CATEGORY.findall(token)[0] or token


def _open(stack: list[Tree]) -> None:
    node = Tree()
    if len(stack) >= _DEEPEST:
        raise ValueError(f"the tree is more than {_DEEPEST} levels deep")
    if stack and stack[-1].word is not None:
        raise ValueError(f"')' is missing after {stack[-1].word!r}")
    if stack:
        stack[-1].children.append(node)
    stack.append(node)


def _read_line(line: str, stack: list[Tree]) -> Iterator[Tree]:
    """Yield the trees that this line completes. `stack` holds the brackets that are open."""
    for token in _TOKEN.findall(line):
        if token == "(":
            _open(stack)
        elif not stack:
            raise ValueError(f"{token!r} stands outside any tree")
        elif token != ")":
            _add_word(stack[-1], token)
        elif (node := stack.pop()).word is None and not node.children:
            raise ValueError(f"({node.label}) is empty")
        elif not stack:
            yield node


def parse_trees(text: str, name: str = "<text>") -> list[Tree]:
    trees: list[Tree] = []
    stack: list[Tree] = []
    opened = 1
    for number, line in enumerate(text.split("\n"), 1):
        if not stack:
            opened = number
        if line.startswith("*x*"):  # the LDC's copyright banner
            continue
        try:
            trees.extend(_read_line(line, stack))
        except ValueError as error:
            raise AntheError(f"{name}:{number}: malformed tree: {error}") from error
    if stack:
        raise AntheError(f"{name}:{opened}: malformed tree: it opens here and is never closed")
    return trees


def read_trees(path: Path) -> list[Tree]:
    try:
        return parse_trees(path.read_text(encoding="utf-8-sig"), str(path))
    except UnicodeDecodeError as error:
        raise AntheError(f"{path}: not UTF-8 text; save it as UTF-8") from error
