"""A Dask client, on a cluster of our own or on the user's."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dask.system import CPU_COUNT
from distributed import Client, LocalCluster
from distributed.system import MEMORY_LIMIT

from anthe.errors import AntheError

_WORKER_MEMORY = 2**30


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers)).scheduler_address
        try:
            client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AntheError(f"no Dask scheduler answers at {address} ({error})") from error
        yield stack.enter_context(client)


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
        silence_logs=logging.CRITICAL,
    )
