"""Which words a document has already used, for the features on referents."""

from collections.abc import Iterable, Iterator

from anthe.research.records import Document, Phrase, Sentence


class Mentions:
    """Follows a document sentence by sentence."""

    def __init__(self) -> None:
        self._sentence = 0
        self._last_sentence: dict[str, int] = {}  # of the earlier sentences' lemmas
        self._first_index: dict[str, int] = {}  # of this sentence's

    def enter(self, sentence: Sentence) -> None:
        self._last_sentence |= dict.fromkeys(self._first_index, self._sentence)
        self._sentence += 1
        self._first_index = {}
        for index, lemma in enumerate(sentence.lemmas):
            self._first_index.setdefault(lemma, index)

    def sentences_since(self, lemma: str) -> int | None:
        last = self._last_sentence.get(lemma)
        return None if last is None else self._sentence - last

    def in_earlier_sentences(self, lemma: str, sentences: int) -> bool:
        distance = self.sentences_since(lemma)
        return distance is not None and distance <= sentences

    def in_this_sentence(self, lemma: str, before: int) -> bool:
        return self._first_index.get(lemma, before) < before


def iter_mentions(documents: Iterable[Document]) -> Iterator[tuple[Sentence, Phrase, Mentions]]:
    """`iter_phrases`, with the mentions as they stand at each phrase."""
    for document in documents:
        mentions = Mentions()
        for sentence in document.sentences:
            mentions.enter(sentence)
            for phrase in sentence.phrases:
                yield sentence, phrase, mentions
