"""The tables on raw text: 4.6, 4.7, and a test of why the thesis's classifiers failed there."""

from collections.abc import Iterable, Mapping

from anthe.gaps import Article
from anthe.research.thesis import printed
from anthe.research.thesis.classification import section
from anthe.research.thesis.experiment import Experiment
from anthe.research.thesis.generation import Restraint, Slots, generate
from anthe.research.thesis.systems import SYSTEMS
from anthe.research.tokens import INDEFINITE, tokenize

ERROR_COLUMNS = ["errors/100 words", "correct", "swaps", "insertions", "deletions"]

_CANDIDATES: tuple[list[str], ...] = ([], ["the"], [INDEFINITE])


def error_rows(
    experiment: Experiment, name: str, systems: Iterable[str], theirs: Mapping[str, printed.Errors]
) -> list[list[str]]:
    """A row of `ERROR_COLUMNS` for each system, with the printed figures in brackets."""
    rows = []
    for system in dict.fromkeys(systems):
        errors = experiment.errors(SYSTEMS[system], name)
        cells = [str(errors.per_100_words), *(f"{count:,}" for count in errors[:4])]
        if system in theirs:
            cells = [f"{cell} [{p:,}]" for cell, p in zip(cells, theirs[system], strict=True)]
        rows.append([system, *cells])
    return rows


def table_4_6(experiment: Experiment) -> str:
    model = experiment.workshop.knowledge.language_model
    words = tokenize(printed.ILLUSTRATION)
    places = range(len(printed.ILLUSTRATION_COSTS))
    chosen = generate(model, [Slots(words, places)], Restraint()).articles.tolist()
    rows, done = [], list[str]()
    for step, costs in zip(places, printed.ILLUSTRATION_COSTS, strict=True):
        ours = [model.perplexity([[*done, *article, *words[step:]]]) for article in _CANDIDATES]
        cells = (f"{cost:.0f} [{theirs}]" for cost, theirs in zip(ours, costs, strict=True))
        text = " ".join([*done, "…", *words[step:]])
        rows.append([text, *cells, Article(chosen[step]).name.lower()])
        done += [*_CANDIDATES[chosen[step]], words[step]]
    sentences = (p for document in experiment.data.held_out for p in document.paragraphs)
    note = (
        "The perplexity of each candidate [printed]. The model has "
        f"{sum(len(level.keys) for level in model.levels):,} n-grams. Its perplexity on the "
        f"held-out trees' text is {model.perplexity(map(tokenize, sentences)):.0f} "
        f"[{printed.PERPLEXITY}, on text like its training data]."
    )
    header = ["place", "zero", "the", "a/an", "chosen"]
    return section("Table 4.6: generation by the language model", note, header, rows)


def table_4_7(experiment: Experiment) -> str:
    systems = [*printed.RAW_TEST, experiment.best]
    baseline, best = (experiment.errors(SYSTEMS[s], "test") for s in ("baseline", experiment.best))
    threshold, margin = experiment.workshop.restraint(SYSTEMS["language-model-tuned"])
    note = (
        f"The test set's {baseline.words:,} words, stripped of articles and then restored "
        f"[printed]. `{experiment.best}` makes {100 * best.total / baseline.total:.1f}% of the "
        f"errors of inserting nothing. The tuned language model has threshold {threshold:g} and "
        f"margin {margin:g}."
    )
    rows = error_rows(experiment, "test", systems, printed.RAW_TEST)
    return section("Table 4.7: raw text", note, ["system", *ERROR_COLUMNS], rows)


def training_parses(experiment: Experiment) -> str:
    rows = []
    for with_articles in (False, True):
        trained = experiment.on_parses(with_articles=with_articles)
        [[_, *errors]] = error_rows(trained, "test", ["multinomial"], {})
        accuracy = trained.accuracy(SYSTEMS["multinomial"], "test")
        rows.append(["with articles" if with_articles else "without", accuracy, *errors])
    note = (
        "Multinomial regression with all five feature sets, trained on the same text of about "
        f"{experiment.workshop.effort.trial_phrases:,} phrases, parsed in two ways."
    )
    header = ["training text parsed", "accuracy on gold trees", *ERROR_COLUMNS]
    return section("Do parses that saw the articles spoil a classifier?", note, header, rows)
