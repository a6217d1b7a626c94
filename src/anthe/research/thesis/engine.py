"""The systems as engines: folders of JSON, text and arrays that `--engine` takes."""

import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from anthe.engines.folder import MANIFEST, Manifest
from anthe.engines.protocol import Passage, Predictor, Task
from anthe.engines.thresholds import Thresholds
from anthe.errors import AntheError
from anthe.gaps import Article, find_gaps
from anthe.research.predictor import PhrasePredictor
from anthe.research.resources import spacy_pipeline, wordnet
from anthe.research.thesis.classifier import load_classifier
from anthe.research.thesis.generation import LanguageModelPredictor, Restraint
from anthe.research.thesis.knowledge import PARTS, Knowledge
from anthe.research.thesis.ngrams import LanguageModel
from anthe.research.thesis.systems import BASELINE, LANGUAGE_MODEL, SYSTEMS, System
from anthe.research.training_data import training_data

if TYPE_CHECKING:
    from anthe.research.thesis.workshop import Workshop

__all__ = ["SYSTEMS", "export", "language_model_of", "load", "train"]

KIND = "thesis"
_VERSION = 1  # of the features and of the files beside the manifest


class Baseline:
    """No article, anywhere."""

    def __init__(self, thresholds: Thresholds) -> None:
        self.thresholds = thresholds

    def predict(self, passages: Sequence[Passage], task: Task) -> list[NDArray[np.float32]]:
        none = np.eye(len(Article), dtype=np.float32)[Article.NONE]
        return [np.tile(none, (len(find_gaps(passage.text)), 1)) for passage in passages]


def train(system: str, corpus: Path, out: Path, *, seed: int = 0, quick: bool = False) -> None:
    """Build one of `SYSTEMS` from clean text. Until it is done, its stages wait in `out`."""
    from anthe.research.thesis.workshop import Workshop

    if system not in SYSTEMS:
        raise AntheError(f"unknown system {system!r}; the thesis has {', '.join(SYSTEMS)}")
    sets, name = SYSTEMS[system].sets, f"{system}-{seed}"
    with training_data(corpus, out, quick=quick) as (data, held_out):
        export(
            system, Workshop(data, name, lambda: data.train, held_out, sets=sets, seed=seed), out
        )


def export(name: str, workshop: "Workshop", out: Path) -> None:
    """Write a system's engine, and fit it first if need be."""
    system = SYSTEMS[name]
    details: dict[str, Any] = {
        "version": _VERSION,
        "system": name,
        "learner": system.learner,
        "feature_sets": system.sets,
    }
    parts = {PARTS[s]: workshop.knowledge.locate(PARTS[s]) for s in system.sets if s in PARTS}
    if system.learner == LANGUAGE_MODEL:
        threshold, margin = workshop.restraint(system)
        details |= {"threshold": threshold if np.isfinite(threshold) else None, "margin": margin}
    elif system.learner != BASELINE:
        parts |= {_model_name(system, m): workshop.model_folder(m) for m in system.members}
    out.mkdir(parents=True, exist_ok=True)
    (out / MANIFEST).unlink(missing_ok=True)
    for part, source in parts.items():
        shutil.copytree(source, out / part, copy_function=_share, dirs_exist_ok=True)
    Manifest(KIND, details=details).write(out)


def _model_name(system: System, member: System) -> str:
    return "model" if member == system else f"model-{member.learner}"


def _share(source: str, target: str) -> None:
    """Engines link to one language model, where the file system lets them."""
    Path(target).unlink(missing_ok=True)
    try:
        Path(target).hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


@contextmanager
def _reading(folder: Path, manifest: Manifest) -> Iterator[None]:
    try:
        if manifest.details["version"] != _VERSION:
            raise AntheError(f"{folder}: made by another version of anthe; train the engine again")
        yield
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        cause = str(error).partition("\n")[0]
        raise AntheError(f"{folder}: damaged ({cause}); train the engine again") from error


def language_model_of(folder: Path) -> LanguageModel:
    manifest = Manifest.read(folder)
    if manifest.kind != KIND or not (folder / PARTS["LM"]).is_dir():
        raise AntheError(f"{folder}: this engine has no n-gram language model")
    with _reading(folder, manifest):
        return Knowledge(folder.joinpath).language_model


def load(folder: Path, manifest: Manifest) -> Predictor:
    with _reading(folder, manifest):
        return _load(folder, manifest)


def _load(folder: Path, manifest: Manifest) -> Predictor:
    details = manifest.details
    system = System(details["learner"], tuple(details["feature_sets"]))
    if system.learner == BASELINE:
        return Baseline(manifest.thresholds)
    knowledge = Knowledge(folder.joinpath)
    knowledge.read(system.sets)
    if system.learner == LANGUAGE_MODEL:
        restraint = Restraint(details["threshold"] or np.inf, details["margin"])
        return LanguageModelPredictor(knowledge.language_model, restraint, manifest.thresholds)
    classifier = load_classifier(system, lambda m: folder / _model_name(system, m), knowledge)
    spacy_pipeline()  # a missing resource is reported now, not at the first passage
    wordnet()
    return PhrasePredictor(classifier, manifest.thresholds)
