"""`anthe batch` with one worker against two, on the sentences of an M2 file.

python benchmarks/batch.py ../shared/data/learner/cweb-edited.m2
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from anthe.evaluation.m2 import read_m2

SENTENCES_A_RECORD = 5


def write_corpus(m2: Path, corpus: Path, limit: int) -> int:
    """Write records up to about `limit` words, and return how many words they hold."""
    sentences = [sentence.source for sentence in read_m2(m2)]
    words = 0
    with corpus.open("w", encoding="utf-8") as file:
        for start in range(0, len(sentences), SENTENCES_A_RECORD):
            text = " ".join(sentences[start : start + SENTENCES_A_RECORD])
            file.write(json.dumps({"id": start, "text": text}) + "\n")
            words += len(text.split())
            if words >= limit:
                break
    return words


def run(corpus: Path, folder: Path, workers: int) -> tuple[float, float]:
    """The whole process's seconds, and the rate that it reports for the time the cluster is up."""
    command = [
        sys.executable,
        "-m",
        "anthe",
        "batch",
        str(corpus),
        str(folder),
        f"--workers={workers}",
    ]
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if not (rate := re.search(r"([\d,]+) words a second", done.stderr)):
        sys.exit(done.stderr)
    return seconds, float(rate[1].replace(",", ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("m2", type=Path)
    parser.add_argument("--words", type=int, default=50_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.jsonl")
        words = write_corpus(options.m2, corpus, options.words)
        print(f"{words:,} words\nworkers  whole process, s  words a second once the cluster is up")
        results, outputs = [], []
        for workers in (1, 2):
            folder = Path(scratch, f"out-{workers}")
            seconds, rate = run(corpus, folder, workers)
            print(f"{workers:7} {seconds:17.1f} {rate:15,.0f}", flush=True)
            results.append((seconds, rate))
            outputs.append([part.read_bytes() for part in sorted(folder.glob("part-*"))])
    (slow, one), (fast, two) = results
    print(f"two workers against one: {two / one:.2f}x; as whole processes {slow / fast:.2f}x")
    print(f"the same output: {outputs[0] == outputs[1]}")
    print(f"a billion words: {1e9 / (two / 2) / 3600:,.0f} worker-hours")


if __name__ == "__main__":
    main()
