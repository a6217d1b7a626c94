"""`anthe serve` on loopback: a fresh paragraph, the same beside a long text, and many clients.

python benchmarks/server.py ../shared/data/learner/cweb-edited.m2
"""

import argparse
import asyncio
import itertools
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import httpx
import psutil

from anthe.evaluation.m2 import read_m2

PARAGRAPH_WORDS = 60  # at least; a paragraph ends with its sentence
LONG_TEXT_PARAGRAPHS = 1000
MEMORY_SAMPLES = 6


def fresh_paragraphs(m2: Path) -> Iterator[str]:
    """Sentences in ever new combinations, so that the engine remembers no answer."""
    sentences = [sentence.source for sentence in read_m2(m2)]
    sentences = [sentence for sentence in sentences if sentence.endswith(".")]
    pick = random.Random(0)
    while True:
        words: list[str] = []
        while len(words) < PARAGRAPH_WORDS:
            words += pick.choice(sentences).split()
        yield " ".join(words)


async def check(client: httpx.AsyncClient, text: str) -> httpx.Response:
    return await client.post("/v2/check", data={"language": "en-US", "text": text})


def spread(seconds: list[float]) -> str:
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return f"median {1000 * median:.0f} ms, 95th percentile {1000 * high:.0f} ms"


async def time_paragraphs(client: httpx.AsyncClient, texts: list[str]) -> str:
    seconds, health = [], []
    for text in texts:
        seconds.append((await check(client, text)).raise_for_status().elapsed.total_seconds())
        health.append((await client.get("/health")).raise_for_status().elapsed.total_seconds())
    words = statistics.mean(len(text.split()) for text in texts)
    return f"{len(texts)} of {words:.0f} words, {spread(seconds)}; health {spread(health)}"


async def beside_long_text(client: httpx.AsyncClient, texts: list[str], long_text: str) -> str:
    long = asyncio.create_task(check(client, long_text))
    await asyncio.sleep(1)
    figures = await time_paragraphs(client, texts)
    overlap = "ended first" if long.done() else "was still running"
    long.cancel()
    return f"{figures}; the text of {len(long_text.split()):,} words {overlap}"


async def verdict(client: httpx.AsyncClient, number: int, paragraph: str) -> tuple[str, float]:
    """Each text ends with an error that only its own answer can quote."""
    planted = f"Request {number} took a hour."
    try:
        response = (await check(client, f"{paragraph} {planted}")).raise_for_status()
    except httpx.HTTPError:
        return "failed", 0
    found = any(
        planted in match["context"]["text"] and match["replacements"] == [{"value": "an"}]
        for match in response.json()["matches"]
    )
    return "right" if found else "mixed up", response.elapsed.total_seconds()


async def load(
    client: httpx.AsyncClient, texts: Iterator[str], clients: int, duration: float, pid: int
) -> str:
    numbers, deadline = itertools.count(), time.monotonic() + duration
    results: list[tuple[str, float]] = []

    async def keep_asking() -> None:
        while time.monotonic() < deadline:
            results.append(await verdict(client, next(numbers), next(texts)))

    asking = asyncio.gather(*(keep_asking() for _ in range(clients)))
    memory = []
    for _ in range(MEMORY_SAMPLES):
        await asyncio.sleep(duration / MEMORY_SAMPLES)
        memory.append(f"{psutil.Process(pid).memory_info().rss / 2**20:.0f}")
    await asking
    counts = Counter(kind for kind, _ in results)
    return (
        f"{counts['right']} right, {counts['failed']} failed, {counts['mixed up']} mixed up; "
        f"{spread([seconds for kind, seconds in results if kind != 'failed'])}; "
        f"memory over time {', '.join(memory)} MB"
    )


async def measure(url: str, pid: int, options: argparse.Namespace) -> None:
    texts = fresh_paragraphs(options.m2)

    def take(count: int) -> list[str]:
        return list(itertools.islice(texts, count))

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    async with httpx.AsyncClient(
        base_url=url, timeout=300, limits=limits, trust_env=False
    ) as client:
        await time_paragraphs(client, take(3))
        print("paragraphs:", await time_paragraphs(client, take(options.paragraphs)))
        figures = await load(client, texts, options.clients, options.seconds, pid)
        print(f"{options.clients} clients for {options.seconds} s:", figures)
        long_text = "\n\n".join(take(LONG_TEXT_PARAGRAPHS))
        print("beside a long text:", await beside_long_text(client, take(20), long_text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("m2", type=Path)
    parser.add_argument("--paragraphs", type=int, default=200)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    command = [sys.executable, "-m", "anthe", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            first_line = server.stderr.readline()
            if "http://" not in first_line:
                sys.exit(first_line)
            asyncio.run(measure(first_line.split()[-1], server.pid, options))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
