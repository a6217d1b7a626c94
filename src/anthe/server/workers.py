"""Runs the checks off the event loop, in lanes, so that long texts never hold up short ones."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from anthe.checker import Checker

if TYPE_CHECKING:
    from anthe.engines.protocol import Passage, Predictor, Probabilities, Task

SHORT_TEXT = 5_000  # characters
SHORT_PLACES = 128
LONG_PLACES = 40

_Result = TypeVar("_Result")


class _Lane:
    """Some threads, and a bounded number of places for the jobs that run or wait."""

    def __init__(self, threads: int, places: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._places = threading.Semaphore(places)

    def submit(self, job: Callable[[], _Result]) -> asyncio.Future[_Result]:
        if not self._places.acquire(blocking=False):
            cause = "too many texts are waiting to be checked; try again shortly"
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, cause, {"Retry-After": "2"})
        future = self._pool.submit(job)
        future.add_done_callback(lambda _: self._places.release())
        return asyncio.wrap_future(future)


class _AbandonablePredictor:
    """Asks the engine about a few passages at a time, for as long as the answer is wanted.

    Editors drop a request at each keystroke, and a long text's would otherwise pile up.
    """

    def __init__(self, predictor: Predictor) -> None:
        self.thresholds = predictor.thresholds
        self.abandoned = False
        self._predictor = predictor

    def predict(self, passages: Sequence[Passage], task: Task) -> list[Probabilities]:
        answers = []
        for batch in _batches(passages):
            if self.abandoned:
                raise ClientDisconnect
            answers += self._predictor.predict(batch, task)
        return answers


def _batches(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    start = size = 0
    for stop, passage in enumerate(passages, start=1):
        size += len(passage.text)
        if size > SHORT_TEXT or stop == len(passages):
            yield passages[start:stop]
            start, size = stop, 0


class Workers:
    """What the requests of one server share."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.short = _Lane(threads=4, places=SHORT_PLACES)
        self.long = _Lane(threads=2, places=LONG_PLACES)


async def run_job(request: Request, size: int, job: Callable[[Checker], _Result]) -> _Result:
    """Do `job` for a request whose body has been read, unless its client leaves first."""
    workers: Workers = request.app.state.workers
    predictor = _AbandonablePredictor(workers.checker.predictor)
    checker = Checker(predictor, workers.checker.settings)
    answer = (workers.short if size <= SHORT_TEXT else workers.long).submit(lambda: job(checker))
    departure = asyncio.create_task(_client_left(request))
    either: list[asyncio.Future[Any]] = [answer, departure]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ClientDisconnect
        return answer.result()
    finally:
        predictor.abandoned = True
        answer.cancel()
        departure.cancel()


async def _client_left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
