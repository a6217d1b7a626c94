"""A progress bar on standard error, which leaves no trace."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

    from anthe.engines.protocol import Passage, Predictor, Probabilities, Task
    from anthe.engines.thresholds import Thresholds

_PASSAGES_A_STEP = 32


class ProgressBar:
    """Counts bytes, a file at a time. It shows only on a terminal."""

    def __init__(self, total: int, *, wanted: bool = True) -> None:
        self.visible = wanted and sys.stderr.isatty()
        self._bar = _rich_bar(total) if self.visible else None
        self._done = 0
        self._end_of_file = total

    @contextmanager
    def file(self, size: int) -> Iterator[None]:
        """Inside, `advance` stops at the file's end: `fix` reads some passages twice."""
        self._end_of_file = self._done + size
        yield
        self.advance(size)

    def advance(self, size: int) -> None:
        self._done = min(self._done + size, self._end_of_file)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=self._done)
            self._bar.start()

    def hide(self) -> None:
        """Make room for other output, until the next `advance`."""
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


class WatchedPredictor:
    """Moves a bar while an engine works through one long document."""

    def __init__(self, predictor: Predictor, bar: ProgressBar) -> None:
        self._predictor = predictor
        self._bar = bar

    @property
    def thresholds(self) -> Thresholds:
        return self._predictor.thresholds

    def predict(self, passages: Sequence[Passage], task: Task) -> list[Probabilities]:
        answers: list[Probabilities] = []
        for start in range(0, len(passages), _PASSAGES_A_STEP):
            step = passages[start : start + _PASSAGES_A_STEP]
            answers += self._predictor.predict(step, task)
            self._bar.advance(sum(len(passage.text) for passage in step))
        return answers


def _rich_bar(total: int) -> rich.progress.Progress:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=4,
    )
    bar.add_task("", total=total)
    return bar
