"""A Dask client, on a cluster of our own or on the user's."""

import logging
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dask.system import CPU_COUNT
from distributed import Client, LocalCluster
from distributed.client import ClosedClientError, FutureCancelledError
from distributed.comm.core import CommClosedError
from distributed.system import MEMORY_LIMIT

from anthe.errors import AntheError

_WORKER_MEMORY = 2**30


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say it in one line
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers)).scheduler_address
        try:
            client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AntheError(f"no Dask scheduler answers at {address} ({error})") from error
        try:
            yield stack.enter_context(client)
        except (CommClosedError, ClosedClientError, FutureCancelledError) as error:
            raise AntheError(f"lost the scheduler at {address}; run again to resume") from error


def _local_cluster(workers: int | None) -> LocalCluster:
    """Without a host, Dask would probe a public address to find its own."""
    return LocalCluster(
        host="127.0.0.1",
        n_workers=workers or max(min(CPU_COUNT, MEMORY_LIMIT // _WORKER_MEMORY), 1),
        threads_per_worker=1,
        processes=True,
        memory_limit=None,  # a worker that Dask pauses for the model's memory would never wake
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # or a health page takes port 8787
        preload=[__name__],
        silence_logs=logging.CRITICAL,
    )


def dask_setup(worker: object) -> None:
    """Dask calls this in each local worker. Ctrl-C is for the main process, which closes them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
