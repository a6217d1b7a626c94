"""The systems of Michal Auersperger's thesis on correcting English articles.

knowledge       what is learnt from a large corpus: `ngrams`, `countability`, word vectors
features        the five feature sets, `extras` (ours), and their `encoding` as matrices
logistic        the regressions, and `boosting` the trees; `systems` names their combinations
generation      articles from the language model alone
workshop        tunes and fits systems in cached stages; `engine` saves, loads and explains them
reproduce       the tables (`classification`, `raw_text`, `human`) beside the `printed` figures
"""
