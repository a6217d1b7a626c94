"""The Markdown parser's events, with offsets in code points."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark

from anthe.formats.lookahead import with_line_feeds

_OPTIONS = (
    pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_OLD_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_WIKILINKS
)


class Event(NamedTuple):
    kind: str  # "Start", "End", "Text", "Code", "SoftBreak", ...
    tag: str  # what starts or ends: "Paragraph", "Link", ...
    details: Any
    start: int
    end: int


def as_ascii(source: str) -> str:
    """A copy that parses alike. The parser counts bytes, and here each character is one."""
    text = with_line_feeds(source)
    return re.sub(r"[^ -~\t\r\n]", lambda found: "x" if found[0].isalnum() else ",", text)


def parse(text: str) -> Iterator[Event]:
    events = pyromark.events_with_range(text, options=_OPTIONS, broken_link_callback=_resolve)
    for event, span in events:
        kind, details = _unpack(event)
        tag, details = _unpack(details) if kind in ("Start", "End") else ("", details)
        yield Event(kind, tag, details, span["start"], span["end"])


def _resolve(link: Any) -> tuple[str, str] | None:
    """`[text][label]` is a link even if the label is defined elsewhere."""
    return ("", "") if link["link_type"] == "Reference" else None


def _unpack(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
