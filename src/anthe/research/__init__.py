"""The systems of two papers, and the data layer that they share. Nothing here is public API.

    trees.py, heads.py ─ treebank.py ─┐
                                      ├─ records.py ─ a classifier ─ predictor.py ─ an engine
    raw text ──────────── parsing.py ─┘

records     A `Document` is `Sentence`s of words, tags and lemmas, with their base noun `Phrase`s.
            The words hold no article, and an article's capital has moved to the next word.
            What stood there is in `Phrase.label` and `Sentence.articles`, and nowhere else.
treebank    Records from Penn-style trees (`trees` reads them, `heads` has Collins's rules).
parsing     The same records from raw text, which spaCy parses without its articles.
            `Phrase.gap` then ties a phrase to a row of `find_gaps(paragraph)`.
datasets    `Datasets(data, out, quick=...)`: fixed splits by document (`train`, `held_out`,
            `test`, `test_sets`), the `background` text that overlaps none of them,
            and `word2vec` trained on it. Each is built once and kept in OUT/cache.
corpus      Raw documents and their split; `tokens` has the tokenizer and `TokenCorpus`.
stages      The cache: `stages.json`, `stages.arrays` and `stages.folder` build a thing once,
            atomically and under a lock, so a run resumes and two runs can share a folder.
vectors     `Vectors`: train word2vec, or read a word2vec or GloVe file.
predictor   `PhrasePredictor(classify, thresholds)` makes a `Predictor` of a phrase classifier.
scores      `accuracy` with its 95% interval, and `difference` between two systems.
results     `record_results` merges into OUT/results.json; `markdown_table`.
resources   spaCy's model, WordNet and the Wall Street Journal sample, or how to install them.

`thesis` and `slides` hold each paper's systems, and `comparison` scores every engine.
"""
