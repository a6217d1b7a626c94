"""Time and peak memory of a whole `anthe` process as its input grows. Needs POSIX.

python benchmarks/scale.py 100000 1000000
python benchmarks/scale.py 100000 1000000 --no-model --command fix --formats txt md tex rst html
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

# Runs the command line with an engine that abstains, to show the cost of all but the model.
WITHOUT_MODEL = """
import numpy, anthe.engines
from anthe.cli import main
from anthe.engines.thresholds import Thresholds
from anthe.gaps import iter_gaps

class Abstaining:
    thresholds = Thresholds()
    def predict(self, passages, task):
        gaps = (sum(1 for _ in iter_gaps(passage.text)) for passage in passages)
        return [numpy.full((count, 3), numpy.nan, numpy.float32) for count in gaps]

anthe.engines.load_engine = lambda *arguments, **options: Abstaining()
main()
"""
SHAPES = ("paragraphs", "line", "sentence")
CLAUSES_A_PARAGRAPH = 6
PEOPLE = ["teacher", "pilot", "farmer", "doctor", "student", "lawyer", "driver", "writer"]
VERBS = ["found", "bought", "carried", "described", "painted", "repaired", "moved", "sold"]
THINGS = ["box", "table", "lamp", "boat", "clock", "picture", "chair", "camera", "bicycle"]
PLACES = ["station", "market", "harbour", "school", "bridge", "library", "village", "museum"]


def clauses(words: int) -> Iterator[str]:
    """Seeded English in which no passage repeats, with an error in about every 120 words."""
    pick = random.Random(0)
    while words > 0:
        quality = "old" if pick.random() < 0.1 else pick.choice(["small", "new", "heavy", "red"])
        clause = (
            f"the {pick.choice(PEOPLE)} {pick.choice(VERBS)} a {quality} {pick.choice(THINGS)} "
            f"near the {pick.choice(PLACES)} in {pick.randint(1900, 2020)}"
        )
        words -= len(clause.split())
        yield clause


def write_text(path: Path, words: int, shape: str) -> None:
    paragraph = "\n\n<p>" if path.suffix == ".html" else "\n\n"
    with path.open("w", encoding="utf-8") as file:
        for number, clause in enumerate(clauses(words), 1):
            if shape == "sentence":
                file.write(f"{clause}, ")
            else:
                ends = shape == "paragraphs" and number % CLAUSES_A_PARAGRAPH == 0
                file.write(f"{clause.capitalize()}.{paragraph if ends else ' '}")
        file.write("and that was all.\n" if shape == "sentence" else "That was all.\n")


def measure(command: list[str]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"anthe failed with status {os.waitstatus_to_exitcode(status)}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000], help="in words")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    parser.add_argument("--formats", nargs="+", default=["txt"], help="file extensions")
    parser.add_argument("--command", choices=["check", "fix"], default="check")
    parser.add_argument("--no-model", action="store_true", help="use an engine that abstains")
    options = parser.parse_args()
    program = ["-c", WITHOUT_MODEL] if options.no_model else ["-m", "anthe"]
    command = [sys.executable, *program, options.command, "--no-cache", "--quiet"]
    print("format  shape           words  seconds  CPU seconds  peak MB  time vs. first size")
    with tempfile.TemporaryDirectory() as folder:
        for extension, shape in product(options.formats, options.shapes):
            path, first = Path(folder, f"text.{extension}"), None
            for words in options.sizes:
                write_text(path, words, shape)
                seconds, cpu, peak = measure([*command, str(path)])
                first = first or seconds
                print(
                    f"{extension:7} {shape:10} {words:10,} {seconds:8.1f} {cpu:12.1f} {peak:8.0f}"
                    f" {seconds / first:8.1f}x",
                    flush=True,
                )


if __name__ == "__main__":
    main()
