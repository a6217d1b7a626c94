"""The systems as engines. Only models that never saw a trace of their article are exported."""

import shutil
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anthe.engines.folder import MANIFEST, Manifest
from anthe.engines.protocol import Passage, Predictor, Task
from anthe.engines.thresholds import Thresholds
from anthe.errors import AntheError
from anthe.research.predictor import Classify, PhrasePredictor
from anthe.research.resources import spacy_pipeline, wordnet
from anthe.research.slides.samples import CLEAN, STRIPPED
from anthe.research.slides.workshop import (
    DE_FELICE,
    SYSTEMS,
    TWO_WAY,
    Run,
    Workshop,
    load_classifier,
)
from anthe.research.training_data import training_data

__all__ = ["SYSTEMS", "export", "load", "train"]

KIND = "slides"
_VERSION = 1  # of the samples and of the files beside the manifest
_VIEWS = {"with-articles": CLEAN, "without-articles": STRIPPED}  # by the name of a model's folder


class Engine:
    """A model that reads the other articles corrects; one that never saw any restores."""

    def __init__(self, classifiers: Mapping[Task, Classify], thresholds: Thresholds) -> None:
        self.classifiers = classifiers
        self.thresholds = thresholds

    def predict(self, passages: Sequence[Passage], task: Task) -> list[NDArray[np.float32]]:
        return PhrasePredictor(self.classifiers[task], self.thresholds).predict(passages, task)


def _models(system: str) -> dict[Task, str]:
    correcting = "without-articles" if system == TWO_WAY else "with-articles"
    return {Task.CORRECT: correcting, Task.RESTORE: "without-articles"}


def train(system: str, corpus: Path, out: Path, *, seed: int = 0, quick: bool = False) -> None:
    """Build one of `SYSTEMS` from clean text. Until it is done, its stages wait in `out`."""
    if system not in SYSTEMS:
        raise AntheError(f"unknown system {system!r}; the slides have {', '.join(SYSTEMS)}")
    with training_data(corpus, out, quick=quick) as (data, held_out):
        export(system, Workshop(data, held_out, seed=seed), out)


def export(system: str, workshop: Workshop, out: Path) -> None:
    """Write a system's engine, and train it first if need be."""
    names = _models(system).values()
    sources = {name: workshop.model_folder(Run(system, _VIEWS[name])) for name in names}
    out.mkdir(parents=True, exist_ok=True)
    (out / MANIFEST).unlink(missing_ok=True)
    for name, source in sources.items():
        shutil.copytree(source, out / name, dirs_exist_ok=True)
    Manifest(KIND, details={"version": _VERSION, "system": system}).write(out)


def load(folder: Path, manifest: Manifest) -> Predictor:
    try:
        if manifest.details["version"] != _VERSION:
            raise AntheError(f"{folder}: made by another version of anthe; train the engine again")
        system = manifest.details["system"]
        models = _models(system)
        loaded = {name: load_classifier(system, folder / name) for name in set(models.values())}
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        RuntimeError,  # torch's, for weights of the wrong shape
        zipfile.BadZipFile,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise AntheError(f"{folder}: damaged ({cause}); train the engine again") from error
    spacy_pipeline()  # a missing resource is reported now, not at the first passage
    if system == DE_FELICE:
        wordnet()
    return Engine({task: loaded[name] for task, name in models.items()}, manifest.thresholds)
