"""Attention weights drawn over the text, as one page that needs no other file."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from anthe.gaps import Article
from anthe.research.slides.samples import Sample

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Where the LSTM attends</title>
<style>
body {{ font: 16px/1.9 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
span {{ padding: .1em .15em; border-radius: .2em }}
.local {{ font-weight: bold }}
li {{ margin-bottom: 1em }}
</style>
<h1>Where the LSTM attends</h1>
<p>Samples that extended context gets right and local context gets wrong. The darker a word, the
more weight it has; point at it for the figure. The local context is bold, and ends with the head
noun. ▢ is the trace of the article that is being predicted.</p>
{sections}
</html>
"""


class Snippet(NamedTuple):
    sample: Sample
    weights: Sequence[float]
    label: Article


def _item(snippet: Snippet) -> str:
    first_local, most = len(snippet.weights) - snippet.sample.local, max(snippet.weights)
    pairs = zip(snippet.sample.tokens, snippet.weights, strict=True)
    words = (
        f'<span class="{"local" if place >= first_local else "earlier"}" title="{weight:.3f}" '
        f'style="background: rgb(255 150 0 / {weight / most:.2f})">{escape(word or "▢")}</span>'
        for place, ((word, _), weight) in enumerate(pairs)
    )
    return f"<li>{' '.join(words)} → <em>{snippet.label.name.lower()}</em></li>"


def attention_page(sections: Mapping[str, Iterable[Snippet]]) -> str:
    parts = (
        "\n".join([f"<h2>{escape(title)}</h2>", "<ol>", *map(_item, snippets), "</ol>"])
        for title, snippets in sections.items()
    )
    return _PAGE.format(sections="\n".join(parts))
