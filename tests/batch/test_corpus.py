import bz2
import gzip
import json
import lzma
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anthe.batch.corpus import check_readable, find_shards
from anthe.batch.records import Columns
from anthe.errors import AntheError

TEXT = Columns("text")


def partitions(path, columns=TEXT, records=100):
    (shard,) = find_shards(path, Path("out"))
    return [partition for _, partition in shard.partitions(columns, records)]


def shouted(partition):
    """The part, with every text in capitals."""
    return partition.encode(
        [r._replace(text=r.text and r.text.upper()) for r in partition.records()]
    )


def saved(path, data):
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    "layout",
    [
        '{"n":1.10,"big":1e400,"text":"%s","z":NaN}\n',
        ' { "meta" : {"text": "keep"} , "te\\u0078t" : "%s" , "s": "\\u00e9é\u2028" } \r\n',
        '{"text": "first", "text": "%s"}\n',
        '{"id": ' + "9" * 5000 + ', "text": "%s"}\n',
    ],
    ids=["numbers", "spacing", "duplicate", "long number"],
)
def test_all_but_the_text_is_kept_byte_for_byte(tmp_path, layout):
    (partition,) = partitions(saved(tmp_path / "a.jsonl", (layout % "old").encode()))
    assert shouted(partition) == (layout % "OLD").encode()


@given(st.dictionaries(st.text(), st.text() | st.lists(st.integers())), st.text(), st.booleans())
def test_any_record_survives(tmp_path_factory, fields, text, escaped):
    fields.pop("found", None)
    line = json.dumps(fields | {"text": text}, ensure_ascii=escaped, sort_keys=True)
    path = saved(tmp_path_factory.getbasetemp() / "any.jsonl", line.encode("utf-8-sig"))
    (partition,) = partitions(path, Columns("text", "found"))
    assert json.loads(shouted(partition)) == fields | {"text": text.upper(), "found": []}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut', "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"body": "x"}', "no field 'text' among ['body']"),
        (b'{"text": 1}', "not a string"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"text": "\\ud800"}', "surrogate"),
        (b"[" * 200_000, "nested too deeply"),
        (b"x" * 700_000, "larger than the limit"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_record_has_its_line_and_cause(tmp_path, monkeypatch, line, cause):
    for module in ("anthe.limits", "anthe.batch.jsonl"):
        monkeypatch.setattr(f"{module}.MAX_FILE_BYTES", 300_000)
    (partition,) = partitions(saved(tmp_path / "a.jsonl", b"\n" + line + b'\n{"text": null}'))
    bad, null = partition.records()
    assert (bad.line, null.line) == (2, 3)
    assert cause in bad.problem
    assert shouted(partition) == b'{"text": null}\n'


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [
        (".jsonl.gz", gzip.compress),
        (".json.bz2", bz2.compress),
        (".ndjson.xz", lzma.compress),
        (".jsonl.zst", lambda data: pa.compress(data, "zstd", asbytes=True)),
    ],
)
def test_a_part_is_compressed_as_its_input(tmp_path, suffix, compress):
    data = compress(b'{"text": "old"}\n' * 3)
    first, _ = partitions(saved(tmp_path / f"a{suffix}", data), records=2)
    (part,) = partitions(saved(tmp_path / f"b{suffix}", shouted(first)))
    assert [record.text for record in part.records()] == ["OLD", "OLD"]
    with pytest.raises(AntheError, match="cannot be read to its end"):
        partitions(saved(tmp_path / f"c{suffix}", data[:-6]))


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int32(), pa.string())]
)
def test_parquet_keeps_its_schema(tmp_path, kind):
    def table(texts):
        columns = {
            "price": [Decimal("1.10")] * 5,
            "text": pa.array(texts, kind),
            "n": [{"a": 1}] * 5,
        }
        return pa.table(columns, metadata={"origin": "test"})

    pq.write_table(table(["a", None, "b", "c", "d"]), tmp_path / "a.parquet", row_group_size=3)
    parts = [
        pq.read_table(pa.BufferReader(shouted(p)))
        for p in partitions(tmp_path / "a.parquet", records=2)
    ]
    expected = table(["A", None, "B", "C", "D"])
    assert [len(part) for part in parts] == [2, 2, 1]
    assert pa.concat_tables(parts).to_pylist() == expected.to_pylist()
    assert parts[0].schema.equals(expected.schema, check_metadata=True)


def test_a_bad_parquet_row_is_left_out(tmp_path):
    texts = pa.array([b"a", b"\xe9", b"b"]).view(pa.string())
    pq.write_table(pa.table({"text": texts, "id": [1, 2, 3]}), tmp_path / "a.parquet")
    (partition,) = partitions(tmp_path / "a.parquet")
    assert [record.problem for record in partition.records()] == [None, "not UTF-8", None]
    part = pq.read_table(pa.BufferReader(shouted(partition)))
    assert part.to_pydict() == {"text": ["A", "B"], "id": [1, 3]}


def test_the_wrong_column_is_refused_at_once(tmp_path):
    pq.write_table(pa.table({"body": ["a"]}), tmp_path / "a.parquet")
    for path in (tmp_path / "a.parquet", saved(tmp_path / "a.jsonl", b'{"body": "a"}')):
        with pytest.raises(AntheError, match=r"'text' among \['body'\]"):
            check_readable(find_shards(path, Path("out")), TEXT)


def test_a_folder_is_read_in_order_without_its_output(tmp_path):
    for name in ["b.jsonl", "a/c.parquet", "info.json", "_tmp/d.jsonl", "out/part-0.jsonl"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    shards = find_shards(tmp_path, tmp_path / "out")
    assert [shard.name.as_posix() for shard in shards] == ["a/c.parquet", "b.jsonl"]
