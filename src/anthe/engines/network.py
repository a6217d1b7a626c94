"""Runs the exported tagger on one window, stage by stage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anthe.engines.protocol import Task
from anthe.engines.runtime import (
    CPU,
    GraphOptimizationLevel,
    InferenceSession,
    SessionOptions,
    offered_gpus,
)
from anthe.engines.tokens import TextEncoder
from anthe.engines.windows import Window
from anthe.gaps import Article

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

TOKEN_VECTORS_FILE = "token-vectors.npy"
_PROBABLE_ERROR = 1.0  # log-odds
_SHORT_WINDOW = 20  # gaps; it runs every stage, which costs little and finds the subtler errors


def graph_file(stage: int, *, integers: bool) -> str:
    """Both graphs of a stage read the same weights. A GPU has no kernels for the int8 one."""
    return f"stage-{stage}.{'int8' if integers else 'float'}.onnx"


def _session(folder: Path, stage: int) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = 1  # a window a thread beats all threads on one window
    options.log_severity_level = 4
    options.graph_optimization_level = GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it would keep a plan for each length of input
    if gpus := offered_gpus():
        options.graph_optimization_level = GraphOptimizationLevel.ORT_ENABLE_BASIC
        path = folder / graph_file(stage, integers=False)
        session = InferenceSession(path, options, [*gpus, CPU])
        if session.get_providers() != [CPU]:  # a build may offer a GPU that is not there
            return session
    return InferenceSession(folder / graph_file(stage, integers=True), options, [CPU])


def doubt_of(logits: Floats, written: Indices) -> Floats:
    """(gaps, 3) -> (gaps,): the log-odds of the best other article over the writer's."""
    is_written = written[:, None] == np.arange(len(Article))
    doubt: Floats = np.where(is_written, -np.inf, logits).max(axis=1) - logits[is_written]
    return doubt


class OnnxNetwork:
    """A sentence goes on to the next stage only if a doubt in it passes that stage's margin."""

    def __init__(self, folder: Path, margins: Sequence[float]) -> None:
        self._encoder = TextEncoder(folder)
        self._token_vectors = np.load(folder / TOKEN_VECTORS_FILE, mmap_mode="r")
        self._margins = [*margins, np.inf]
        self._stages = [_session(folder, stage) for stage in range(len(self._margins))]

    def probabilities(self, window: Window) -> Floats:
        """(gaps, 3); NaN for words past the longest input that the encoder can read."""
        logits = self.logits(window)[-1]
        odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def logits(self, window: Window) -> list[Floats]:
        """The answer (gaps, 3) as it stands after each stage that ran."""
        tokens = self._encoder.encode(window.text, window.word_starts, window.task)
        logits = np.full((len(window.word_starts), len(Article)), np.nan, np.float32)
        if not tokens.words:
            return [logits]
        words, questions = np.array(tokens.words), np.array(window.questions)
        gaps = np.arange(len(words))
        may_exit = window.task is Task.CORRECT and len(gaps) > _SHORT_WINDOW
        sentence_of_gap = np.searchsorted(window.sentences, gaps, side="right")
        states = self._token_vectors[tokens.ids].astype(np.float32)[None]
        inputs, history = {"states": states, "ids": np.array(tokens.ids)}, []
        for stage, margin in zip(self._stages, self._margins, strict=True):
            states, answers = stage.run(None, inputs | {"words": words})
            logits[gaps] = answers[np.arange(len(gaps)), questions[gaps]]
            history.append(logits.copy())
            if may_exit:
                doubts = doubt_of(logits[gaps], questions[gaps])
                stays = _staying(doubts, sentence_of_gap[gaps], margin)
                if not stays.any():
                    break
                kept = _tokens_kept(states.shape[1], words, questions[gaps], stays)
                states, words, gaps = states[:, kept], kept.cumsum()[words[stays]] - 1, gaps[stays]
            inputs = {"states": states}
        return history


def _staying(doubts: Floats, sentences: Indices, margin: float) -> NDArray[np.bool_]:
    """The gaps of the doubtful sentences; or all, since a probable error needs its context."""
    stays: NDArray[np.bool_] = np.isin(sentences, sentences[doubts > margin])
    stays |= doubts.max() > _PROBABLE_ERROR
    return stays


def _tokens_kept(
    count: int, words: Indices, written: Indices, stays: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """The tokens of the gaps that stay, and the window's first and last, where attention rests."""
    gap_starts = words - (written != Article.NONE)
    gap_of_token = np.searchsorted(gap_starts, np.arange(count), side="right") - 1
    kept: NDArray[np.bool_] = stays[gap_of_token.clip(0)]
    kept[[0, -1]] = True
    return kept
