"""The figures that the slides print, in percent unless they are counts."""

BASELINE = 67.70
DE_FELICE = 93.07

# (vectors, with tags, context) -> (mean pooling, attention)
_GRID = {
    ("random", False, "local"): (83.94, 83.96),
    ("word2vec", False, "local"): (84.91, 84.93),
    ("glove", False, "local"): (85.35, 85.75),
    ("random", True, "local"): (94.11, 94.12),
    ("word2vec", True, "local"): (94.50, 94.52),
    ("glove", True, "local"): (94.64, 94.67),
    ("random", False, "extended"): (95.82, 96.08),
    ("word2vec", False, "extended"): (96.40, 96.53),
    ("glove", False, "extended"): (96.37, 96.43),
    ("random", True, "extended"): (95.95, 96.08),
    ("word2vec", True, "extended"): (96.20, 96.25),
    ("glove", True, "extended"): (96.38, 96.63),
}
LSTMS = {
    f"lstm-{context}-{pooling}-{vectors}" + "-tags" * tags: figure
    for (vectors, tags, context), figures in _GRID.items()
    for pooling, figure in zip(("mean", "attention"), figures, strict=True)
}

# (named entities, other phrases) for always none, De Felice, the local and the extended LSTM
ENTITY_COUNTS = (5100, 16579)
ENTITIES = ((86.98, 61.76), (97.27, 91.77), (98.88, 93.44), (97.62, 96.48))

# Of the 957 samples that only extended context got right, the authors grouped 200.
GAINS = 957
GAIN_GROUPS = {
    "fixed expression": 86,
    "duplicate head noun": 6,
    "synonym": 8,
    "needs understanding": 100,
}
