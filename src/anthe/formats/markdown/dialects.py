"""The syntax that Hugo, Jekyll, MDX, MkDocs, MyST, Pandoc and Quarto add to Markdown.

The parser knows none of it, so it is given a copy of equal length with all that painted over.
"""

import re
from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from anthe.formats.lookahead import BLANK_LINE, Lookahead
from anthe.formats.markdown.parser import as_ascii, parse
from anthe.formats.sphinx_roles import spoken_role
from anthe.formats.spoken import spoken_math


class Kind(Enum):
    NOUN = auto()  # math, a role, a variable
    WIDGET = auto()  # a component or a shortcode
    UNSEEN = auto()  # attributes
    COMMENT = auto()
    BLOCK = auto()  # whole lines that are not prose


class Patch(NamedTuple):
    start: int
    end: int
    kind: Kind
    spoken: str | None = None


_FRONT_MATTER = re.compile(
    r"""\s*+(?: ---[ \t]*\r?\n(?=[ \t]*\S) .*? ^(?:---|\.\.\.)
              | ---[ \t]*\r?\n(?:[\w-]+:[^\n]*\n)++(?=\s*?$)
              | \+\+\+[ \t]*\r?\n .*? ^\+\+\+
              | \{[ \t]*\r?\n\s*" .*? ^\}
            )[ \t\r]*$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# The indented body of an admonition, a tab or a definition is read as that of a list item.
_BODY_OPENER = re.compile(
    r"^(?P<indent>[ \t]*+)(?:(?P<title>(?:!!!|\?\?\?\+?) +\S.*|===\+? +\".*)|:(?=[ \t]+\S))",
    re.MULTILINE,
)
_BRACED = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_CODE_NAMES = (
    r"(?:[\w-]*?(?:code|highlight|math|katex|mermaid|plantuml|graphviz|toctree|include|csv|eval)"
    r"[\w-]*+|raw|comment|output|chart)"
)
_CODE_TAG = rf"\{{(?:\{{[<%]|%-?)\s*(/\s*|end)?{_CODE_NAMES}[^{{}}]*\}}+"
_FOREIGN = re.compile(
    rf"""^[ \t]*+(?: (?P<colons>:::++)[ \t]*\{{{_CODE_NAMES}\}}
                   | (?P<line>:::.*(?:\n[ \t]*:[\w-]+:.*)* | \([\w:./-]+\)=\r?$ | -+8<-+.*) )
      | ^(?P<remark>%[ \t].*)
      | ^(?P<script>import\ (?:[{{*"']|[\w, ]+\ from\ ["'])|export\ (?:const|default|function)\ )
      | \{{(?:\{{[<%]|%-?)[ \t]*(?P<code_tag>{_CODE_NAMES})(?![\w-])
      | (?P<template>\{{[{{%] | \{{/\*)
      | \{{(?P<role>[\w:+-]++)\}}(?P<ticks>`++)
      | (?P<attributes>\{{(?:[\#.:]|-\}}|[\w-]+=)[^{{}}\n]*+\}}?)
      | (?P<expression>\{{[^{{}}\n`]*+\}})
      | (?<!\\)(?P<math>\$\$ | \\\\?[(\[] | \\begin\{{(?P<environment>[a-z]+\*?)\}})
      | (?<![\w\\$])\$(?P<spaced_math>\ [^$`\n]{{1,200}}\ )\$(?!\d)
      | (?P<citation>\[[^\[\]@\n]{{0,40}}(?<!\w)@\w[^\[\]]{{0,200}}\](?![(\[:]))
      | (?P<component></?(?P<element>[A-Z][a-z][\w.]*+|[a-z]\w*+(?=[^<>{{]{{0,200}}=\{{))
            (?:[^<>{{"]++|"[^"]*+"|{_BRACED}){{0,200}}+>)""",
    re.VERBOSE | re.MULTILINE,
)
_TEMPLATE_CLOSERS = {"{{": r"\}\}+", "{%": r"%\}", "{/*": r"\*/\s*\}"}
_LINE_REST = re.compile(r"[ \t\r]*(?:\n|\Z)")
_MAX_INDENT = 40


def paint_over(source: str) -> tuple[str, list[Patch]]:
    """Text for the parser, and the patches in it, in order."""
    text = _BODY_OPENER.sub(_as_list_item, as_ascii(source))
    if front_matter := _FRONT_MATTER.match(text):
        text = _blank(front_matter[0]) + text[front_matter.end() :]
    patches = _Finder(source, text).patches() if _FOREIGN.search(text) else []
    pieces, done = list[str](), 0
    for start, end, kind, _ in patches:
        paint = _blank(text[start:end]) if kind is Kind.BLOCK else "x" * (end - start)
        pieces += text[done:start], paint
        done = end
    return "".join([*pieces, text[done:]]), patches


def _as_list_item(opener: re.Match[str]) -> str:
    marker = "+   #".ljust(len(opener["title"])) if opener["title"] else "+"
    return opener["indent"] + marker


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


class _Finder:
    """Finds foreign syntax outside code, where examples of it may stand unclosed."""

    def __init__(self, source: str, text: str) -> None:
        self._source = source
        self._text = text
        self._ahead = Lookahead(text)
        self._code = [
            event
            for event in parse(text)
            if event.kind in ("Code", "InlineMath")
            or (event.kind, event.tag) == ("Start", "CodeBlock")
            or (event.kind in ("Html", "InlineHtml") and "<!--" in event.details)
        ]

    def patches(self) -> list[Patch]:
        patches, position = [], 0
        while found := _FOREIGN.search(self._text, position):
            patch = None if self._in_code(found.start()) else self._patch(found)
            if patch and not self._in_code(patch.end, as_end=True):
                patches.append(patch)
                position = patch.end
            else:
                position = found.start() + 1
        return patches

    def _in_code(self, offset: int, *, as_end: bool = False) -> bool:
        index = bisect_right(self._code, offset - as_end, key=lambda event: event.start)
        if not index:
            return False
        code = self._code[index - 1]
        if as_end:  # what looks like indented code may be the inside of a formula
            return offset < code.end and code.details != "Indented"
        return offset < code.end

    def _patch(self, found: re.Match[str]) -> Patch | None:
        start, end = found.span()
        if found["line"]:
            return Patch(start, end, Kind.BLOCK)
        if found["remark"]:
            return Patch(start, end - found[0].endswith("\r"), Kind.COMMENT)
        if found["script"]:
            return Patch(start, self._ahead.paragraph_end(end), Kind.BLOCK)
        if found["colons"]:
            closer = self._ahead.find(r"(?m)^[ \t]*:::+[ \t\r]*$", end)
            return Patch(start, closer.end() if closer else len(self._text), Kind.BLOCK)
        if found["code_tag"] or found["template"]:
            return self._template(found)
        if found["role"]:
            return self._role(found)
        if found["math"]:
            return self._math(found)
        if found["component"]:
            return self._component(found)
        if found["attributes"]:
            return Patch(start, end, Kind.UNSEEN)
        return Patch(start, end, Kind.NOUN, spoken_math(found["spaced_math"] or ""))

    def _template(self, found: re.Match[str]) -> Patch | None:
        start, opener = found.start(), found["template"] or found[0][:2]
        find = self._ahead.find if opener == "{/*" else self._ahead.in_paragraph
        closer = find(_TEMPLATE_CLOSERS[opener], found.end())
        if not closer:
            return None
        if opener == "{/*":
            return Patch(start, closer.end(), Kind.COMMENT)
        if opener == "{{" and self._text[start + 2] not in "<%":
            return Patch(start, closer.end(), Kind.NOUN)
        if name := found["code_tag"]:
            twin = self._ahead.find(_CODE_TAG, closer.end())
            if twin and twin[1] and name in twin[0]:
                closer = twin
        return self._widget(start, closer.end())

    def _role(self, found: re.Match[str]) -> Patch | None:
        closer = self._ahead.in_paragraph("`+", found.end())
        if not closer or closer[0] != found["ticks"]:
            return None
        spoken = spoken_role(found["role"], self._source[found.end() : closer.start()])
        return Patch(found.start(), closer.end(), Kind.NOUN, spoken)

    def _math(self, found: re.Match[str]) -> Patch | None:
        opener = found["math"]
        if found["environment"]:
            closing = rf"\end{{{found['environment']}}}"
        else:
            closing = opener.replace("(", ")").replace("[", "]")
        find = self._ahead.find if self._opens_line(found.start()) else self._ahead.in_paragraph
        closer = find(re.escape(closing), found.end())
        if not closer:
            return None
        formula = self._text[found.end() : closer.start()]
        if not found["environment"] and opener != "$$" and re.search(BLANK_LINE, formula):
            return None
        spoken = spoken_math(formula) if opener.endswith("(") else None
        return Patch(found.start(), closer.end(), Kind.NOUN, spoken)

    def _component(self, found: re.Match[str]) -> Patch | None:
        start, end = found.span()
        is_opening = not found[0].startswith("</") and not found[0].endswith("/>")
        if is_opening and re.search("Code|Mermaid|Math|Terminal", found["element"]):
            closer = self._ahead.find(f"</{re.escape(found['element'])}>", end)
            return self._widget(start, closer.end() if closer else end)
        patch = self._widget(start, end)
        is_html = "{" not in found[0] and patch.kind is not Kind.BLOCK
        return None if is_html else patch

    def _widget(self, start: int, end: int) -> Patch:
        is_alone = self._opens_line(start) and _LINE_REST.match(self._text, end)
        return Patch(start, end, Kind.BLOCK if is_alone else Kind.WIDGET)

    def _opens_line(self, start: int) -> bool:
        before = self._text[max(start - _MAX_INDENT, 0) : start].rstrip(" \t")
        return not before or before.endswith("\n")
