"""A real Dask worker with a fake engine: `fake_worker.py SCHEDULER FOLDER`.

It notes each load of the engine in FOLDER. The first worker to meet the word "stall" writes its
process id there and waits to be killed.
"""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from distributed import Worker

import anthe.batch.worker

sys.path.insert(0, str(Path(__file__).parent.parent))
from support import FakePredictor

SCHEDULER, FOLDER = sys.argv[1], Path(sys.argv[2])


class StallingPredictor(FakePredictor):
    def predict(self, passages, task):
        if any("stall" in passage.text for passage in passages):
            with suppress(FileExistsError):
                (FOLDER / "stalled").mkdir()
                (FOLDER / "stalled" / str(os.getpid())).touch()
                time.sleep(600)
        return super().predict(passages, task)


def load_engine(name, *, threads):
    with (FOLDER / f"loads-{os.getpid()}").open("a") as log:
        log.write(f"threads={threads}\n")
    return StallingPredictor({"sun": "the"})


async def serve():
    options = {"nthreads": 1, "memory_limit": None, "local_directory": str(FOLDER)}
    async with Worker(SCHEDULER, host="127.0.0.1", **options) as worker:
        await worker.finished()


anthe.batch.worker.load_engine = load_engine
asyncio.run(serve())
