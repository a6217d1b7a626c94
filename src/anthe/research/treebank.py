"""Noun-phrase records from Penn-style trees (thesis §3.1.1)."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from anthe.errors import AntheError
from anthe.gaps import Article
from anthe.research.heads import head_word
from anthe.research.lemmas import lemma
from anthe.research.records import (
    ARTICLES,
    Document,
    Phrase,
    Sentence,
    article_slot,
    detokenize,
    take_capital,
    trim_punctuation,
)
from anthe.research.trees import Tree, read_trees

WSJ_SECTIONS = {"train": range(22), "held_out": [22], "test": [23]}

_SUFFIXES = frozenset({".mrg", ".ptb"})
_NOT_TEXT = frozenset({"-NONE-", "CODE", "SU"})  # traces, and MASC's markup
_BRACKET_TAGS = {"-LSB-": "-LRB-", "-RSB-": "-RRB-"}
_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": "“", "''": "”", "`": "‘"},
}


def _prune(tree: Tree, unwanted: set[Tree]) -> bool:
    """Remove some leaves, and the phrases that this empties. Return whether anything is left."""
    tree.children = [child for child in tree.children if _prune(child, unwanted)]
    return bool(tree.children) or (tree.word is not None and tree not in unwanted)


def _walk(tree: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each node under `tree` with its parent, inner nodes first."""
    for child in tree.children:
        yield from _walk(child)
        yield child, tree


def _is_possessive(tree: Tree) -> bool:
    return tree.label == "NP" and tree.children[-1].label == "POS"


def _is_base(tree: Tree) -> bool:
    """Whether this is a noun phrase that dominates no other, but for possessives."""

    def hides_phrase(node: Tree) -> bool:
        if node.label == "NP" and node.children:
            return not _is_possessive(node)
        return any(map(hides_phrase, node.children))

    return tree.label == "NP" and bool(tree.children) and not any(map(hides_phrase, tree.children))


def _article(leaf: Tree) -> Article:
    written = (leaf.word or "").lower()
    return ARTICLES.get(written, Article.NONE) if leaf.label == "DT" else Article.NONE


def _label(tree: Tree) -> Article:
    """The phrase's first article. One inside a possessive belongs to that."""
    labels = (_label(child) for child in tree.children if child.label != "NP")
    return _article(tree) or next(filter(None, labels), Article.NONE)


def _word(leaf: Tree) -> str:
    word = leaf.word or ""
    return _ESCAPES.get(word, word).replace("\\/", "/").replace("\\*", "*")


def _without_articles(leaves: Iterable[Tree]) -> tuple[list[str], dict[int, str]]:
    words: list[str] = []
    articles: dict[int, str] = {}
    capital = ""  # the article that opened the sentence, until a word takes its capital
    for leaf in leaves:
        word = _word(leaf)
        if _article(leaf):
            articles[len(words)] = word
            capital = "" if any(map(str.isalnum, words)) else word
        elif capital and word[0].isalnum():
            words.append(take_capital(capital, word))
            capital = ""
        else:
            words.append(word)
    return words, articles


def _phrases(
    root: Tree, labels: dict[Tree, Article], words: list[str], tags: list[str]
) -> Iterator[Phrase]:
    index = {leaf: number for number, leaf in enumerate(root.leaves())}
    for node, parent in _walk(root):
        if node not in labels:
            continue
        span = [index[leaf] for leaf in node.leaves()]
        start, end = trim_punctuation(tags, span[0], span[-1] + 1)
        if start == end:
            continue
        following = parent.children[parent.children.index(node) + 1 :]
        yield Phrase(
            start,
            end,
            head=min(max(index[head_word(node)], start), end - 1),
            slot=article_slot(words, tags, start, end),
            label=labels[node],
            parent="" if parent.label in {"ROOT", "TOP"} else parent.label,
            sibling=following[0].label if following and parent.label == "NP" else "",
            governor=index[head_word(parent)] if parent.label in {"VP", "PP"} else None,
        )


def _read_sentence(tree: Tree, paragraph: int) -> tuple[str, Sentence] | None:
    """The text and the record of a tree, which loses its traces and articles on the way."""
    root = Tree(children=[tree])
    _prune(root, {leaf for leaf in root.leaves() if leaf.label in _NOT_TEXT})
    leaves = list(root.leaves())
    for leaf in leaves:
        leaf.label = _BRACKET_TAGS.get(leaf.label, leaf.label)
    text = detokenize([_word(leaf) for leaf in leaves], [leaf.label for leaf in leaves])
    labels = {node: _label(node) for node, _ in _walk(root) if _is_base(node)}
    words, articles = _without_articles(leaves)
    if not _prune(root, set(filter(_article, leaves))):
        return None
    tags = [leaf.label for leaf in root.leaves()]
    phrases = sorted(_phrases(root, labels, words, tags))
    lemmas = tuple(map(lemma, words, tags))
    return text, Sentence(tuple(words), tuple(tags), lemmas, tuple(phrases), articles, paragraph)


def document_of(name: str, trees: Iterable[Tree]) -> Document:
    paragraphs: list[str] = []
    sentences = []
    for tree in trees:
        if read := _read_sentence(tree, len(paragraphs)):
            paragraphs.append(read[0])
            sentences.append(read[1])
    return Document(name, tuple(paragraphs), tuple(sentences))


def tree_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    if not files:
        raise AntheError(f"{folder}: no trees here (.mrg or .ptb files)")
    return files


def wsj_files(folder: Path, split: str) -> list[Path]:
    """One of `WSJ_SECTIONS` from the LDC's layout, where section 23 is wsj_2300.mrg and on."""
    files = [path for path in tree_files(folder) if path.name.lower().startswith("wsj_")]
    chosen = []
    for section in WSJ_SECTIONS[split]:
        found = [path for path in files if path.name[4:6] == f"{section:02}"]
        if not found:
            raise AntheError(
                f"{folder}: section {section:02} of the Wall Street Journal is missing; "
                "give the folder parsed/mrg/wsj of the Penn Treebank (LDC99T42)"
            )
        chosen += found
    return chosen


def read_treebank(files: Iterable[Path]) -> list[Document]:
    """A document for each file."""
    return [document_of(path.stem, read_trees(path)) for path in files]
