"""Keeps the findings of one document in step with its text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from anthe.errors import AntheError
from anthe.finding import Finding
from anthe.lsp.positions import Positions

DEBOUNCE_SECONDS = 0.03

_Result = TypeVar("_Result")
_THREADS = ThreadPoolExecutor()  # not the event loop's own, which it waits for when it ends


async def in_background(work: Callable[..., _Result], *arguments: object) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)


@dataclass(frozen=True)
class Report:
    """What a check made of one version of a document."""

    source: str
    version: int
    positions: Positions
    findings: list[Finding] = field(default_factory=list)
    refusal: AntheError | None = None  # the fault is in the document
    trouble: str | None = None  # the fault is in the settings or the engine


class Watcher:
    """Runs one check at a time, off the event loop, and drops a report that the text outran."""

    def __init__(
        self, check: Callable[[str, int], Report], publish: Callable[[Report], None]
    ) -> None:
        self._check = check
        self._publish = publish
        self._text = "", 0
        self._changed = asyncio.Event()
        self._fresh = asyncio.Event()
        self._report: Report | None = None
        self._task = asyncio.create_task(self._watch())

    def update(self, source: str, version: int) -> None:
        self._text = source, version
        self.recheck()

    def recheck(self) -> None:
        self._report = None
        self._fresh.clear()
        self._changed.set()

    def close(self) -> None:
        self._task.cancel()
        self._report = None
        self._fresh.set()

    async def report(self) -> Report | None:
        """On the text as it is now; None if it changes or closes before the check is done."""
        asked_about = self._text
        await self._fresh.wait()
        return self._report if self._text is asked_about else None

    def is_current(self, report: Report) -> bool:
        return not self._task.cancelling() and self._text == (report.source, report.version)

    async def _watch(self) -> None:
        while True:
            await self._changed.wait()
            while self._changed.is_set():
                self._changed.clear()
                await asyncio.sleep(DEBOUNCE_SECONDS)
            report = await in_background(self._check, *self._text)
            if not self._changed.is_set():
                self._report = report
                self._fresh.set()
                self._publish(report)
