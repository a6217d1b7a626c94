"""From a folder of clean text to an engine folder."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from anthe.engines import SHIPPED_FOLDER, load_engine
from anthe.engines.folder import MANIFEST, Manifest
from anthe.engines.tokens import TextEncoder
from anthe.errors import AntheError
from anthe.evaluation.candidates import run_trial
from anthe.evaluation.m2 import Sentence
from anthe.training.calibration import calibrate
from anthe.training.corpus import corpus_files
from anthe.training.encoder_files import encoder_folder
from anthe.training.examples import Examples
from anthe.training.export import export
from anthe.training.fine_tuning import CHECKPOINT_FILE, FineTuning
from anthe.training.network import Batch
from anthe.training.recipe import Recipe

_SAMPLE_BATCHES = 30  # that quantization looks at


def train_tagger(
    corpus: Path, folder: Path, recipe: Recipe, on_step: Callable[[int, float], None]
) -> None:
    """Train, or go on training, and export. `on_step` hears each step's number and loss.

    The engine starts with the shipped one's thresholds, since the same noise gives like log-odds.
    """
    corpus_files(corpus)  # a wrong path should fail before a download
    if (folder / MANIFEST).exists() and not (folder / CHECKPOINT_FILE).exists():
        raise AntheError(f"{folder}: already holds an engine; train into another folder")
    shipped = Manifest.read(SHIPPED_FOLDER)
    encoder = encoder_folder(recipe.encoder)
    examples = Examples(corpus, recipe, TextEncoder(encoder))
    folder.mkdir(parents=True, exist_ok=True)
    tuning = FineTuning(encoder, recipe, examples, folder)
    for loss in tuning.run():
        on_step(tuning.step, loss)
    network = tuning.averaged_network()
    samples = (Batch.of(examples.batch(-1 - i)) for i in range(min(_SAMPLE_BATCHES, recipe.steps)))
    (folder / MANIFEST).unlink(missing_ok=True)  # half of an export is no engine
    details = {
        "weights": export(network, encoder, samples, folder),
        "exit_margins": shipped.details["exit_margins"][: len(network.exits) - 1],
        "recipe": asdict(recipe),
    }
    Manifest("tagger", shipped.thresholds, details).write(folder)


def calibrate_engine(folder: Path, sets: Sequence[Sequence[Sentence]]) -> None:
    """Refit the thresholds of an engine of any kind to these learners' errors."""
    predictor = load_engine(folder, cache=True)
    thresholds = calibrate([run_trial(predictor, sentences) for sentences in sets])
    replace(Manifest.read(folder), thresholds=thresholds).write(folder)
