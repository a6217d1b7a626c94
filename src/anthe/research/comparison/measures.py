"""One engine's figures."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anthe.engines import load_engine
from anthe.engines.protocol import Passage, Predictor, Task
from anthe.errors import AntheError
from anthe.evaluation.candidates import run_trial
from anthe.evaluation.correction import Counts
from anthe.evaluation.m2 import Sentence
from anthe.research.comparison.exam import Exam
from anthe.research.records import Labels
from anthe.research.stages import Stages
from anthe.training.calibration import confidence, cross_validated

_WARM_UP = Passage("Engine loads its files when it meets first sentence.")


class Measures(NamedTuple):
    chosen: Labels  # an article before each token of the exam
    seconds: float  # of CPU, for the exam
    corrections: Counts
    size: int  # bytes


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _digest(folder: Path, *inputs: object) -> str:
    digest = hashlib.sha256(repr(inputs).encode())
    for path in _files(folder):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def count_corrections(predictor: Predictor, sentences: Sequence[Sentence]) -> Counts:
    """The edits at the level `likely`, with thresholds fitted alike for every engine.

    No sentence is judged by thresholds that were fitted to it.
    """
    trial = run_trial(predictor, sentences)
    try:
        (judged,) = cross_validated([trial])
    except AntheError:  # too few doubts to fit anything to
        judged = [(one, predictor.thresholds) for one in trial.candidates]
    return trial.counts(one for one, own in judged if confidence(one, own.curves) >= own.likely)


def measure(folder: Path, exam: Exam, learners: Sequence[Sentence], stages: Stages) -> Measures:
    """The figures are kept until the engine's files or the texts change."""
    passages = exam.passages

    def run() -> dict[str, object]:
        predictor = load_engine(folder)
        predictor.predict([_WARM_UP], Task.RESTORE)
        began = time.process_time()
        probabilities = predictor.predict(passages, Task.RESTORE)
        seconds = time.process_time() - began
        counts = count_corrections(predictor, learners)
        return {
            "chosen": exam.chosen(probabilities).tolist(),
            "seconds": seconds,
            "corrections": asdict(counts),
        }

    stored = stages.json(f"comparison/{folder.name}-{_digest(folder, passages, learners)}", run)
    size = sum(path.stat().st_size for path in _files(folder))
    return Measures(
        np.array(stored["chosen"]), stored["seconds"], Counts(**stored["corrections"]), size
    )
