"""The training, held-out and test data of both papers, split by document and built once."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from anthe.errors import AntheError
from anthe.research.corpus import Overlap, Text, bucket, excerpts, read_corpus
from anthe.research.parsing import parse
from anthe.research.records import Document, count_phrases, first_phrases
from anthe.research.resources import wsj_sample
from anthe.research.stages import Stages
from anthe.research.tokens import TokenCorpus, tokenize
from anthe.research.treebank import read_treebank, tree_files, wsj_files
from anthe.research.vectors import Vectors, read_vectors, train_word2vec
from anthe.sentences import sentence_spans
from anthe.training.corpus import corpus_files

_CACHE_VERSION = 1
_WORDS_A_PHRASE = 4.0  # an upper bound, for setting text aside before it is parsed
_WORDS_A_STAGE = 50_000
# Of 20 buckets of corpus documents, half can only ever be background text.
_BUCKETS = 20
_ROLES = {"test": range(1), "held_out": range(1, 2), "train": range(2, 10)}


class Scale(NamedTuple):
    training_phrases: int
    evaluation_words: int  # from the corpus, for the held-out and the test set each
    countability_words: int
    documents_a_source: int | None
    tree_files: int | None  # from each part of each treebank


FULL = Scale(263_000, 40_000, 800_000, documents_a_source=None, tree_files=None)
QUICK = Scale(8_000, 2_000, 15_000, documents_a_source=6, tree_files=4)


def texts_of(documents: Iterable[Document]) -> list[Text]:
    return [Text(document.name, document.paragraphs) for document in documents]


def _fingerprint(paths: Iterable[Path], *settings: object) -> str:
    files = [(path.name, path.stat().st_size) for path in paths]
    return hashlib.sha256(repr((files, settings)).encode()).hexdigest()[:10]


class CorpusData:
    """What a folder of clean text gives: training phrases, held-out ones, and background text."""

    def __init__(
        self,
        corpus: Path,
        cache: Path,
        *,
        quick: bool = False,
        word2vec: Path | None = None,
        other_inputs: Sequence[Path] = (),
    ) -> None:
        self.corpus, self.quick, self.word2vec_file = corpus, quick, word2vec
        self.scale = QUICK if quick else FULL
        inputs = [*corpus_files(corpus).values(), *other_inputs, *filter(None, [word2vec])]
        self.stages = Stages(cache / f"v{_CACHE_VERSION}-{_fingerprint(inputs, self.scale)}")

    @cached_property
    def train(self) -> list[Document]:
        """In a fixed random order, so that any leading part is a fair sample."""
        trees = self.training_trees()
        wanted = self._phrases_to_parse()
        parsed = first_phrases(self.parse("train", self.texts["train"]), wanted)
        if not trees and not count_phrases(parsed):
            raise AntheError(f"{self.corpus}: too little text to train on")
        return sorted([*trees, *parsed], key=lambda document: bucket(document.name, 999_983))

    @cached_property
    def corpus_held_out(self) -> list[Document]:
        return list(self.parse("held_out", self.texts["held_out"]))

    @cached_property
    def corpus_test(self) -> list[Document]:
        return list(self.parse("test", self.texts["test"]))

    @cached_property
    def texts(self) -> dict[str, list[Text]]:
        """The corpus's excerpts for `train`, `held_out`, `test` and `countability`."""
        stored = self.stages.json("split", self._split)
        return {role: [Text(n, tuple(p)) for n, p in texts] for role, texts in stored.items()}

    @cached_property
    def background(self) -> TokenCorpus:
        """The rest of the corpus. What learns from it has met no phrase of any split."""
        folder = self.stages.folder("background", lambda f: TokenCorpus.of(self._rest()).save(f))
        return TokenCorpus.load(folder)

    @cached_property
    def word2vec_folder(self) -> Path:
        def build(folder: Path) -> None:
            given = self.word2vec_file
            (read_vectors(given) if given else train_word2vec(self.background)).save(folder)

        return self.stages.folder("word2vec", build)

    @cached_property
    def word2vec(self) -> Vectors:
        return Vectors.load(self.word2vec_folder)

    def training_trees(self) -> list[Document]:
        return []

    def evaluation_trees(self) -> list[Document]:
        return []

    def documents(self, stage: str, build: Callable[[], list[Document]]) -> list[Document]:
        return [Document.from_json(stored) for stored in self.stages.json(stage, build)]

    def parse(
        self, name: str, texts: Sequence[Text], *, with_articles: bool = False
    ) -> Iterator[Document]:
        """Parse as far as the caller reads, in stages that are cached under `name`."""
        start = words = 0
        for end, text in enumerate(texts, 1):
            words += text.words
            if words >= _WORDS_A_STAGE or end == len(texts):
                build = partial(parse, texts[start:end], with_articles=with_articles)
                yield from self.documents(f"parse/{name}-{end}-of-{len(texts)}", build)
                start, words = end, 0

    def _phrases_to_parse(self) -> int:
        return self.scale.training_phrases - count_phrases(self.training_trees())

    def _split(self) -> dict[str, list[Text]]:
        texts = read_corpus(self.corpus, self.scale.documents_a_source)
        overlap = Overlap()
        overlap.protect(texts_of([*self.training_trees(), *self.evaluation_trees()]))
        words = dict.fromkeys(_ROLES, self.scale.evaluation_words)
        words |= {"train": int(self._phrases_to_parse() * _WORDS_A_PHRASE)}
        split = {}
        for role, buckets in _ROLES.items():
            pool = (text for text in texts if bucket(text.name, _BUCKETS) in buckets)
            split[role] = excerpts(map(overlap.remove_from, pool), words[role])
            overlap.protect(split[role])
        taken = {text.name for chosen in split.values() for text in chosen}
        rest = (overlap.remove_from(text) for text in texts if text.name not in taken)
        return split | {"countability": excerpts(rest, self.scale.countability_words)}

    def _rest(self) -> Iterator[list[str]]:
        """The sentences of the documents that no split took, less those that repeat a split's."""
        reserved = [text for role in _ROLES for text in self.texts[role]]
        overlap = Overlap()
        overlap.protect([*reserved, *texts_of([*self.training_trees(), *self.evaluation_trees()])])
        taken = {text.name for text in reserved}
        for text in read_corpus(self.corpus, self.scale.documents_a_source):
            for paragraph in () if text.name in taken else text.paragraphs:
                sentences = [tokenize(paragraph[a:b]) for a, b in sentence_spans(paragraph)]
                if not overlap.repeats([token for sentence in sentences for token in sentence]):
                    yield from sentences


class Datasets(CorpusData):
    """The corpus and the treebanks of a data folder; or with `wsj`, the thesis's own split.

    GUM keeps its published split. A fifth of the documents of MASC and of the Wall Street Journal
    sample are held out, the rest are the test set, and none is trained on.
    """

    def __init__(
        self,
        data: Path,
        out: Path,
        *,
        quick: bool = False,
        wsj: Path | None = None,
        word2vec: Path | None = None,
    ) -> None:
        self.data, self.wsj = data, wsj
        self._files = self._wsj_files(wsj) if wsj else self._public_files(data / "treebanks")
        trees = [path for files in self._files.values() for path in files]
        super().__init__(
            data / "corpus", out / "cache", quick=quick, word2vec=word2vec, other_inputs=trees
        )
        self._trees: dict[tuple[str, str], list[Document]] = {}

    @cached_property
    def held_out(self) -> list[Document]:
        """The trees on which every choice is made."""
        return [document for part in self._parts("held_out").values() for document in part]

    @cached_property
    def test(self) -> list[Document]:
        """The gold trees on which results are reported: MASC and the Wall Street Journal."""
        return [document for name in self.gold_sets for document in self._parts("test")[name]]

    @property
    def gold_sets(self) -> list[str]:
        """The `test_sets` that make up `test`. GUM's trees were made by a parser."""
        return [name for name, split in self._files if split == "test" and name != "GUM"]

    @cached_property
    def test_sets(self) -> dict[str, list[Document]]:
        """`test` by its source, then GUM's test trees and parses of the corpus's test text."""
        return self._parts("test") | {"corpus": self.corpus_test}

    def training_trees(self) -> list[Document]:
        return [document for part in self._parts("train").values() for document in part]

    def evaluation_trees(self) -> list[Document]:
        return [*self.held_out, *(d for part in self._parts("test").values() for d in part)]

    def _phrases_to_parse(self) -> int:
        return 0 if self.wsj else super()._phrases_to_parse()

    def _parts(self, split: str) -> dict[str, list[Document]]:
        for (name, part), files in self._files.items():
            if part == split and (name, part) not in self._trees:
                read = partial(read_treebank, files[: self.scale.tree_files])
                self._trees[name, part] = self.documents(f"trees/{name}-{part}", read)
        return {name: self._trees[name, part] for name, part in self._files if part == split}

    @staticmethod
    def _wsj_files(folder: Path) -> dict[tuple[str, str], list[Path]]:
        return {("WSJ", split): wsj_files(folder, split) for split in _ROLES}

    @staticmethod
    def _public_files(folder: Path) -> dict[tuple[str, str], list[Path]]:
        files = {}
        for name, found in (("MASC", folder / "masc"), ("WSJ", wsj_sample())):
            paths = tree_files(found)
            files[name, "held_out"] = [path for path in paths if bucket(path.stem, 5) == 0]
            files[name, "test"] = [path for path in paths if bucket(path.stem, 5) != 0]
        for split, part in (("train", "train"), ("held_out", "dev"), ("test", "test")):
            files["GUM", split] = tree_files(folder / "gum" / part)
        return files
