import random

import numpy as np
import pytest
import torch

from anthe.research.slides.fitting import fit
from anthe.research.slides.glove import count_cooccurrences, train_glove
from anthe.research.slides.network import Batch, Pooling, PoolingLstm
from anthe.research.slides.vocabulary import UNKNOWN, Vocabulary
from anthe.research.tokens import TokenCorpus
from anthe.research.vectors import Vectors


def network(pooling):
    torch.manual_seed(0)
    return PoolingLstm(torch.randn(9, 4), tags=3, hidden=5, pooling=pooling).eval()


def batch(words, length):
    ids = torch.tensor([words])
    present = torch.arange(len(words))[None] < length
    return Batch(ids, ids % 3, ids % 2, present, present)


@pytest.mark.parametrize("pooling", Pooling)
def test_pooling_follows_the_slides_formulas(pooling):
    model, sample = network(pooling), batch([3, 8, 5], 3)
    h = model.states(sample)[0]
    if pooling is Pooling.MEAN:
        pooled = h.sum(dim=0) / 3
    else:
        c = torch.tanh(h @ model.attention.weight[0] + model.attention.bias)
        pooled = (c.exp() / c.exp().sum()) @ h
    torch.testing.assert_close(model(sample), model.output(pooled[None]))


@pytest.mark.parametrize("pooling", Pooling)
def test_padding_changes_nothing(pooling):
    model = network(pooling)
    torch.testing.assert_close(model(batch([3, 8], 2)), model(batch([3, 8, 7, 1], 2)))


def test_training_stops_early_and_keeps_the_best_epoch():
    model, planned, weights = torch.nn.Linear(1, 1), iter([1, 3, 2, 9]), []

    def score():
        weights.append(model.weight.item())
        return next(planned)

    def losses():
        yield model(torch.ones(1)).sum()

    assert fit(model, losses, score, epochs=4, steps=1, learning_rate=0.1) == [1, 3, 2]
    assert model.weight.item() == weights[1] != weights[2]


def test_cooccurrences_weigh_by_distance_and_stay_in_their_sentence():
    ids, sentences = np.array([0, -1, 1, 2, 0], np.int32), np.array([0, 0, 0, 0, 1])
    expected = [[0, 1 / 2, 1 / 3], [1 / 2, 0, 1], [1 / 3, 1, 0]]
    assert count_cooccurrences(ids, sentences, 3).toarray() == pytest.approx(np.array(expected))


def test_glove_puts_words_with_like_contexts_together():
    choose = random.Random(0).choice
    topics = [(["cat", "dog"], ["fur", "paw", "tail"]), (["bus", "car"], ["fuel", "road", "tyre"])]
    sentences = [
        [choose(nouns), choose(parts), choose(parts)] for nouns, parts in topics for _ in range(500)
    ]
    vectors = train_glove(TokenCorpus.of(sentences), epochs=100)
    unit = vectors.matrix / np.linalg.norm(vectors.matrix, axis=1, keepdims=True)
    cat, dog, bus, car = (unit[vectors.row(word)] for word in ("cat", "dog", "bus", "car"))
    assert min(cat @ dog, bus @ car) > max(cat @ bus, dog @ car) + 0.3


def test_embeddings_keep_what_the_vectors_know():
    vectors = Vectors(["cat", "dog", "car"], np.float32([[1, 0.1, 0], [1, 0, 0.1], [0, 1, 1]]))
    vocabulary = Vocabulary.of([], vectors)
    table = vocabulary.embeddings(vectors, width=2)
    cat, dog, car = (table[vocabulary.word_id(word)] for word in ("Cat", "guard-dog", "car"))
    assert (cat - dog).norm() < (cat - car).norm() / 3
    assert vocabulary.word_id("zebra") == UNKNOWN
