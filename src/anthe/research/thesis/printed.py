"""The figures that the thesis prints, to stand beside ours. Accuracies are in percent."""

from typing import NamedTuple

# Tables 3.1 and 4.9, in the order none, the, a
DISTRIBUTIONS = {
    "train": (70.7, 19.8, 9.5),
    "held-out": (69.7, 21.5, 8.8),
    "test": (71.1, 19.7, 9.2),
    "passage": (59.0, 29.0, 12.0),
}
PERPLEXITY = 70

# Tables 4.1 and 4.5 and §4.1.6, on the test data
LEE_REPORTED = 87.7
TEST_ACCURACY = {
    "baseline": 71.1,
    "lee": 88.36,
    "lee-unregularised": 87.93,
    "one-vs-rest-tuned": 90.00,  # §4.1.6. Tables 4.5 and 4.12 repeat a held-out figure, 89.08.
    "boosting": 91.84,
}

# Table 4.2: C, held-out accuracy and number of features
CUTOFFS = {0: (0.4, 87.90, 81_169), 3: (0.4, 87.91, 25_237), 5: (0.6, 87.81, 18_872)}

# Table 4.3: C and held-out accuracy
FEATURE_SETS = {
    ("Orig",): (0.4, 87.81),
    ("Orig", "Ext"): (0.6, 88.39),
    ("Orig", "Cnt"): (0.4, 88.05),
    ("Orig", "Emb"): (0.4, 88.27),
    ("Orig", "LM"): (0.4, 88.08),
    ("Orig", "Ext", "Cnt"): (0.2, 88.33),
    ("Orig", "Ext", "Cnt", "Emb"): (0.2, 88.80),
    ("Orig", "Ext", "Cnt", "Emb", "LM"): (0.3, 89.08),
}

# Table 4.4: C and held-out accuracy
APPROACHES = {
    "multinomial": ("0.3", 89.08),
    "one-vs-one": ("the-vs-none 0.7, a-vs-none 1.25, a-vs-the 0.4", 89.33),
    "one-vs-rest": ("0.6", 89.45),
    "one-vs-rest-tuned": ("none-vs-rest 0.7, the-vs-rest 0.5, a-vs-rest 0.6", 89.49),
}

# §4.2.2
BOOSTING_ROUNDS = 1531
BOOSTING_PARAMETERS: dict[str, float] = {
    "max_depth": 11,
    "min_child_weight": 1,
    "gamma": 0.6,
    "colsample_bytree": 0.9,
    "subsample": 0.9,
}

# Table 4.6: the words, and the costs of none, the and a before each of the first three
ILLUSTRATION = "despite attempts to prevent this,"
ILLUSTRATION_COSTS = ((501, 1086, 875), (501, 430, 590), (430, 689, 681))


class Errors(NamedTuple):
    per_100_words: float
    correct: int
    swaps: int
    insertions: int
    deletions: int


# Table 4.7. Its baseline is not printed: 4,123 articles in about 57,000 words.
RAW_TEST = {
    "baseline": Errors(7.2, 0, 0, 0, 4123),
    "language-model": Errors(19.73, 3340, 732, 10427, 51),
    "language-model-tuned": Errors(7.24, 19, 8, 8, 4096),
    "one-vs-rest-tuned": Errors(6.80, 452, 328, 193, 3343),
    "boosting": Errors(6.87, 232, 185, 12, 3706),
}

# Table 4.8: swaps, insertions, deletions and accuracy, on 163 noun phrases
PASSAGE_PHRASES = 163
ANNOTATORS = {"A": (4, 4, 21, 82), "B": (7, 13, 25, 72), "C": (2, 6, 14, 87), "D": (7, 3, 7, 90)}

# Table 4.10
PASSAGE_HUMANS = {
    "best annotator": Errors(2.7, 54, 7, 3, 7),
    "average annotator": Errors(4.4, 46, 5, 7, 17),
}
PASSAGE_SYSTEMS = {
    "baseline": Errors(10.6, 0, 0, 0, 68),
    "one-vs-rest-tuned": Errors(10.2, 3, 1, 0, 64),
    "boosting": Errors(10.2, 3, 1, 0, 64),
}

# Table 4.11: a row for each original article, a column for each choice; none, the, a
BEST_CONFUSION = ((92, 2, 1), (7, 35, 6), (0, 1, 19))

# Table 4.12
PROJECTED = {"best annotator": 91.96, "average annotator": 85.98}
# How many of the 95 none, 48 the and 20 a were restored. The thesis omits the average's
# confusion, so it is counted from the four texts in its appendix; that gives its 85.98.
RIGHT_CHOICES = {"best annotator": (92, 35, 19), "average annotator": (88.5, 31, 15.25)}
