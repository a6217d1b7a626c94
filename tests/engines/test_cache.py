import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from anthe.engines import cache
from anthe.engines.cache import DiskCache, MemoryCache


@pytest.fixture
def path(tmp_path):
    return tmp_path / "anthe" / "answers.sqlite"


def test_another_run_finds_the_answers(path):
    DiskCache(path).put({b"key": b"value"})
    assert DiskCache(path).get([b"key", b"other"]) == {b"key": b"value"}


def test_the_oldest_entries_go(path, monkeypatch):
    monkeypatch.setattr(cache, "DISK_ENTRIES", 2)
    monkeypatch.setattr(cache, "MEMORY_ENTRIES", 2)
    for store in (DiskCache(path), MemoryCache()):
        for key in (b"1", b"2", b"3"):
            store.put({key: b"value"})
        assert store.get([b"1", b"2", b"3"]).keys() == {b"2", b"3"}


def test_a_corrupt_file_is_replaced(path):
    path.parent.mkdir()
    path.write_bytes(b"not a database" * 500)
    assert DiskCache(path).get([b"key"]) == {}
    DiskCache(path).put({b"key": b"value"})
    assert DiskCache(path).get([b"key"]) == {b"key": b"value"}


def test_a_changed_value_is_not_believed(path):
    DiskCache(path).put({b"key": b"value"})
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE answers SET value = ?", [b"other"])
    assert DiskCache(path).get([b"key"]) == {}


def test_a_place_that_cannot_be_written_is_harmless(path):
    path.parent.write_text("a file where the folder should be")
    DiskCache(path).put({b"key": b"value"})
    assert DiskCache(path).get([b"key"]) == {}


def test_runs_that_share_it_never_get_a_wrong_answer(path):
    def run(number):
        key = bytes([number])
        DiskCache(path).put({key: key * 3})
        return DiskCache(path).get([bytes([other]) for other in range(20)])

    with ThreadPoolExecutor(4) as pool:
        found = [item for entries in pool.map(run, range(20)) for item in entries.items()]
    assert found
    assert all(value == key * 3 for key, value in found)
