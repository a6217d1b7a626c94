"""`anthe batch` from end to end, with a real scheduler and worker processes on loopback."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster
from support import fake_checker

import anthe
from anthe import AntheError
from anthe.batch.cluster import connect
from anthe.cli import main
from anthe.engines.folder import Manifest

PATIENCE = 240  # seconds
TEXTS = [f"On day {n} it took a hour.\nThen clouds hid sun, and we went home." for n in range(40)]


def local_scheduler():
    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    return LocalCluster(n_workers=0, processes=True, dashboard_address=None, **loopback)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    engine = tmp_path_factory.mktemp("engine")
    Manifest("tagger").write(engine)
    with local_scheduler() as local:
        address = local.scheduler_address
        command = [sys.executable, Path(__file__).with_name("fake_worker.py"), address, folder]
        workers = [subprocess.Popen(command) for _ in range(2)]
        try:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=PATIENCE)
            yield SimpleNamespace(address=address, folder=folder, engine=engine, workers=workers)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def batch(cluster):
    def batch(*arguments, corpus="in.jsonl"):
        fixed = [
            "--scheduler",
            cluster.address,
            "--engine",
            str(cluster.engine),
            "--part-size",
            "4",
        ]
        return CliRunner().invoke(main, ["batch", corpus, "out", *fixed, *arguments])

    return batch


def write_corpus(texts, name="in.jsonl"):
    lines = (json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(lines))


def read_parts(folder="out"):
    parts = sorted(Path(folder).glob("part-*"))
    return [json.loads(line) for part in parts for line in part.read_text().splitlines()]


def as_fix_gives(texts):
    checker = fake_checker({"sun": "the"})
    return [{"id": number, "text": checker.fix(text)} for number, text in enumerate(texts)]


def test_a_worker_is_killed_midway(batch, cluster):
    texts = [*TEXTS[:20], "We stall for a hour.", *TEXTS[20:]]
    write_corpus(texts)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(batch)
        deadline = time.monotonic() + PATIENCE
        while not (stalled := list(cluster.folder.glob("stalled/*"))):
            assert not running.done(), running.result().output
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert not Path("out/_SUCCESS").exists()
        (victim,) = (worker for worker in cluster.workers if str(worker.pid) == stalled[0].name)
        victim.kill()
        assert running.result(PATIENCE).exit_code == 0
    assert read_parts() == as_fix_gives(texts)
    assert read_parts()[0]["text"].count("an hour.\nThen clouds hid the sun") == 1
    assert Path("out/_SUCCESS").exists()
    assert {log.read_text() for log in cluster.folder.glob("loads-*")} == {"threads=1\n"}


def test_a_rerun_writes_only_what_is_missing(batch):
    write_corpus(TEXTS)
    batch()
    first, *others = sorted(Path("out").glob("part-*"))
    identity = first.stat().st_ino, first.stat().st_mtime_ns
    for part in others[2::2]:
        part.unlink()
    draft = Path("out/.anthe-killed.tmp")
    draft.write_text("half a part")
    summary = batch().stderr
    assert "Wrote 4 parts" in summary
    assert "Kept 6 parts" in summary
    assert read_parts() == as_fix_gives(TEXTS)
    assert (first.stat().st_ino, first.stat().st_mtime_ns) == identity
    assert not draft.exists()


def test_a_rerun_refuses_another_job(batch):
    write_corpus(TEXTS[:2])
    batch()
    assert "changed: --level" in batch("--level", "likely").stderr
    assert "changed: --part-size" in batch("--part-size", "5").stderr
    Path("other.toml").write_text('disable = ["sound"]')
    assert "changed: settings" in batch("--config", "other.toml").stderr
    write_corpus(TEXTS[2:4])
    result = batch()
    assert result.exit_code == 2
    assert "changed: input" in result.stderr
    assert read_parts() == as_fix_gives(TEXTS[:2])


def test_a_folder_with_other_files_is_refused(batch):
    write_corpus(TEXTS)
    write_corpus(TEXTS, "out/mine.jsonl")
    assert "holds other files" in batch().stderr


def test_bad_records_are_set_aside_and_counted(batch):
    misspelt = json.dumps({"text": "<!-- anthe: ignroe -->"})
    Path("in.jsonl").write_text(f'{{"text": "It is a owl."}}\n\n{{"text": oops\n{misspelt}\n')
    for _ in range(2):
        result = batch("--input-format", "md")
        assert result.exit_code == 0
        assert "Set aside 2 bad records" in result.stderr
    assert read_parts() == [{"text": "It is an owl."}]
    broken, refused = read_parts("out/_rejected")
    assert (broken["file"], broken["line"], broken["record"]) == ("in.jsonl", 3, '{"text": oops')
    assert "not JSON" in broken["cause"]
    assert "ignroe" in refused["cause"]


def test_a_damaged_file_stops_no_other(batch):
    write_corpus(TEXTS[:2], "in/b.jsonl")
    Path("in/a.parquet").write_text("no table")
    result = batch(corpus="in")
    assert result.exit_code == 2
    assert "a.parquet: cannot be read" in result.stderr
    assert read_parts() == as_fix_gives(TEXTS[:2])
    assert not Path("out/_SUCCESS").exists()


def test_parquet_with_findings_and_partition_folders(batch):
    table = pa.table({"body": ["It is a owl.", None] * 3, "id": range(6), "lang": ["en"] * 6})
    pq.write_to_dataset(table, "in", partition_cols=["lang"])
    assert batch("--column", "body", "--findings-column", "found", corpus="in").exit_code == 0
    written = pq.read_table("out").to_pydict()
    found = written.pop("found")
    assert written == table.to_pydict() | {"body": ["It is an owl.", None] * 3}
    assert [[finding["replacements"] for finding in row] for row in found] == [[["an"]], []] * 3


def test_a_scheduler_that_does_not_answer(batch):
    write_corpus(TEXTS[:1])
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "0.2s"})
    with socket.socket() as deaf, impatient:
        deaf.bind(("127.0.0.1", 0))
        result = batch("--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 2
    assert "no Dask scheduler answers" in result.stderr


def test_a_lost_scheduler_is_named():
    with (
        local_scheduler() as local,
        pytest.raises(AntheError, match="lost the scheduler"),
        connect(local.scheduler_address, None) as client,
    ):
        task = client.submit(int)
        local.close()
        task.result(PATIENCE)


def test_the_local_cluster_gives_the_same_text_as_fix():
    write_corpus(TEXTS[:5])
    command = [sys.executable, "-m", "anthe", "batch", "in.jsonl", "out", "--workers", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert [record["text"] for record in read_parts()] == [anthe.fix(text) for text in TEXTS[:5]]
