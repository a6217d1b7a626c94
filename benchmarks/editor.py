"""From an edit in a long document to its diagnostics, through `anthe lsp`, debounce included.

python benchmarks/editor.py ../shared/data/learner/cweb-edited.m2
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from anthe.evaluation.m2 import read_m2

SENTENCES_A_PARAGRAPH = 4
NEW_WORDS = ["also", "often", "now", "still", "never", "then", "soon", "only"]


def paragraphs_of(m2: Path, words: int) -> list[list[str]]:
    sentences = [sentence.source for sentence in read_m2(m2)]
    paragraphs: list[list[str]] = []
    for start in range(0, len(sentences), SENTENCES_A_PARAGRAPH):
        paragraphs.append(" ".join(sentences[start : start + SENTENCES_A_PARAGRAPH]).split())
        words -= len(paragraphs[-1])
        if words <= 0:
            break
    return paragraphs


async def measure(paragraphs: list[list[str]], edits: int, file: Path) -> list[float]:
    """Seconds until diagnostics come: on opening, then after each new word in some paragraph."""
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[None] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: published.put_nowait(None))
    client.feature(types.WINDOW_SHOW_MESSAGE)(lambda shown: sys.exit(shown.message))
    await client.start_io(sys.executable, "-m", "anthe", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    pick, seconds = random.Random(0), []
    for version in range(edits + 1):
        text = "\n\n".join(map(" ".join, paragraphs))
        started = time.perf_counter()
        send(client, file.as_uri(), version, text)
        await published.get()
        seconds.append(time.perf_counter() - started)
        words = pick.choice(paragraphs)
        words.insert(pick.randrange(len(words)), pick.choice(NEW_WORDS))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return seconds


def send(client: LanguageClient, uri: str, version: int, text: str) -> None:
    if version == 0:
        item = types.TextDocumentItem(uri, "", version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    else:
        target = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("m2", type=Path)
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--edits", type=int, default=50)
    parser.add_argument("--formats", nargs="+", default=["md", "tex"])
    options = parser.parse_args()
    for suffix in options.formats:
        paragraphs = paragraphs_of(options.m2, options.words)
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, f"document.{suffix}")
            opening, *edits = asyncio.run(measure(paragraphs, options.edits, file))
        slow = statistics.quantiles(edits, n=20, method="inclusive")[-1]
        print(
            f"{suffix}: {options.words:,} words in {len(paragraphs)} paragraphs; "
            f"first check {opening:.1f} s; {len(edits)} edits: "
            f"median {statistics.median(edits) * 1000:.0f} ms, "
            f"95th percentile {slow * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main()
