"""Remembers the tagger's answers, so that a second check costs only what changed.

Keys are hashes: no text is kept.
"""

import os
import sqlite3
import zlib
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock

MEMORY_ENTRIES = 2_000  # an entry is a window, of under 1 KB
DISK_ENTRIES = 50_000
_LOCK_WAIT_SECONDS = 2


def cache_file() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(home, "anthe", "answers-1.sqlite")


class MemoryCache:
    def __init__(self) -> None:
        self._entries: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = Lock()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        with self._lock:
            return {key: self._entries[key] for key in keys if key in self._entries}

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        with self._lock:
            for key, value in entries.items():
                self._entries[key] = value
                self._entries.move_to_end(key)
            while len(self._entries) > MEMORY_ENTRIES:
                self._entries.popitem(last=False)


class DiskCache:
    """Shared between runs. Whatever goes wrong with it costs only time; the oldest entries go."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        rows = []
        with self._forgiving(), self._connection() as database:
            marks = ",".join("?" * len(keys))
            query = f"SELECT key, value, checksum FROM answers WHERE key IN ({marks})"
            rows = database.execute(query, keys).fetchall()
        return {
            key: value
            for key, value, checksum in rows
            if isinstance(value, bytes) and checksum == zlib.crc32(key + value)
        }

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        rows = [(key, value, zlib.crc32(key + value)) for key, value in entries.items()]
        with self._forgiving(), self._connection() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
            database.execute(
                "DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?",
                [DISK_ENTRIES],
            )

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, _LOCK_WAIT_SECONDS)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS answers (key UNIQUE, value, checksum)")
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):  # busy, read-only or full: do without
            pass
        except (sqlite3.DatabaseError, UnicodeDecodeError):  # corrupt: start afresh
            with suppress(OSError):
                self._path.unlink()
