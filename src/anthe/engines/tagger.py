"""The shipped kind of engine: a fine-tuned encoder that reads the text as it was written."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from anthe.engines.cache import DiskCache, MemoryCache, cache_file
from anthe.engines.folder import Manifest
from anthe.engines.protocol import Passage, Task
from anthe.engines.second_look import attempts, revise
from anthe.engines.windows import Window, windows_of
from anthe.errors import AntheError
from anthe.gaps import Article

if TYPE_CHECKING:
    from anthe.engines.network import OnnxNetwork
    from anthe.engines.protocol import Probabilities

_WINDOWS_AT_ONCE = 400  # bounds memory, and what an interrupt keeps from the cache
_NO_ROWS = np.empty((0, len(Article)), np.float32)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Tagger:
    """Each window runs alone, so its answer does not depend on what else is being checked."""

    def __init__(
        self, folder: Path, manifest: Manifest, *, cache: bool = False, threads: int | None = None
    ) -> None:
        self.thresholds = manifest.thresholds
        self._folder = folder
        self._details = manifest.details
        self._identity = repr(manifest.details)  # holds the digest of the weights
        self._threads = threads or usable_cores()
        self._memory = MemoryCache()
        self._disk = DiskCache(cache_file()) if cache else None
        self._network: OnnxNetwork | None = None
        self._loading = Lock()

    def predict(self, passages: Sequence[Passage], task: Task) -> list[Probabilities]:
        answers = [[_NO_ROWS] for _ in passages]
        windows = (
            (answer, window)
            for answer, passage in zip(answers, passages, strict=True)
            for window in windows_of(passage, task)
        )
        while chunk := list(islice(windows, _WINDOWS_AT_ONCE)):
            found = self._considered([window for _, window in chunk])
            for (answer, _), rows in zip(chunk, found, strict=True):
                answer.append(rows)
        return [np.concatenate(answer) for answer in answers]

    def _considered(self, windows: list[Window]) -> list[Probabilities]:
        first = self._answers(windows)
        tried = [
            (rows, attempt)
            for window, rows in zip(windows, first, strict=True)
            for attempt in attempts(window, rows)
        ]
        while batch := tried[:_WINDOWS_AT_ONCE]:
            second = self._answers([attempt.sentence for _, attempt in batch])
            for (rows, attempt), answer in zip(batch, second, strict=True):
                revise(rows, attempt, answer)
            del tried[:_WINDOWS_AT_ONCE]
        return first

    def _answers(self, windows: list[Window]) -> list[Probabilities]:
        keys = [self._key(window) for window in windows]
        known = self._memory.get(keys)
        if self._disk and len(known) < len(keys):
            known |= self._disk.get(keys)
        if new := {k: window for k, window in zip(keys, windows, strict=True) if k not in known}:
            computed = dict(zip(new, self._compute(list(new.values())), strict=True))
            known |= computed
            if self._disk:
                self._disk.put(computed)
        self._memory.put(known)
        flat = (np.frombuffer(known[key], np.float32) for key in keys)
        return [values.reshape(-1, len(Article)).copy() for values in flat]

    def _key(self, window: Window) -> bytes:
        return blake2b(f"{self._identity}{window!r}".encode(), digest_size=16).digest()

    def _compute(self, windows: list[Window]) -> Iterator[bytes]:
        # A pool for each call: in a shared one, a short text would queue behind a long one.
        with ThreadPoolExecutor(self._threads) as pool:
            for rows in pool.map(self._loaded().probabilities, windows):
                yield rows.tobytes()

    def _loaded(self) -> OnnxNetwork:
        """The network, which a run that finds every answer in the cache never loads."""
        from anthe.engines.network import OnnxNetwork

        with self._loading:
            if self._network is None:
                try:
                    self._network = OnnxNetwork(self._folder, self._details["exit_margins"])
                except Exception as error:  # onnxruntime and tokenizers raise bare Exceptions
                    cause = str(error).partition("\n")[0]
                    raise AntheError(
                        f"{self._folder}: the engine is incomplete or damaged ({cause}); "
                        "install or train it again"
                    ) from error
            return self._network
