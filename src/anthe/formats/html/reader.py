"""Reads tags and text, from a whole page or from the pieces of HTML inside Markdown.

`html.parser` gives no offsets for attributes, stops at some stray `&#`, and takes quadratic time
on unclosed tags, so the tokens are matched here.
"""

import re
from dataclasses import dataclass
from html import unescape

from anthe.formats.flow import Flow
from anthe.formats.html import elements
from anthe.formats.lookahead import Lookahead
from anthe.formats.spoken import spoken_code, spoken_math
from anthe.prose import Role

_NAME = r"[A-Za-z][\w:.-]*+"
_TOKEN = re.compile(
    rf"""<(?P<slash>/?)(?P<name>{_NAME})
        (?P<attributes>(?:[^<>=]++ | =\s*+"[^"]*+" | =\s*+'[^']*+' | = | <[?%][^<>]*+>){{0,500}}+)>
      | (?P<entity>&\#?\w{{1,32}};?)
      | (?P<opener><!-- | <!\[CDATA\[ | <[?%] | \{{[{{%\#] | \\[(\[] | \$\$ | \\begin\{{)
      | (?P<backticks>`++)
      | <![^<>]*+>""",
    re.VERBOSE,
)
_CLOSERS = {
    "<!--": "-->",
    "<![CDATA[": r"\]\]>",
    "<?": r"\?>",
    "<%": "%>",
    "{{": r"\}\}+",
    "{%": r"%\}",
    "{#": r"#\}",
    "\\(": r"\\\)",
    "\\[": r"\\\]",
    "$$": r"\$\$",
    "\\begin{": r"\\end\{(?:equation|align|gather|multline|eqnarray)\*?\}",
}
_ATTRIBUTE = re.compile(r"""([^\s="'/]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_NOT_PROSE_CLASSES = frozenset({"math", "katex", "mermaid", "highlight-source", "notranslate"})
_DOLLAR_MATH = re.compile(r"\$(?![\s\d])[^$]{1,200}(?<!\s)\$(?!\d)")
_TAG = re.compile(r"<[^<>]*>")

_Attributes = dict[str, tuple[int, int]]  # where each value lies


@dataclass
class _Hidden:
    """An open element whose content is not prose."""

    name: str
    start: int
    content_start: int
    depth: int = 1


class HtmlReader:
    def __init__(self, flow: Flow, text: str, *, in_markdown: bool = False) -> None:
        self._flow = flow
        self._text = text
        self._in_markdown = in_markdown
        self._ahead = Lookahead(text)
        self._last_end_tags = {
            tag[1].lower(): tag.start() for tag in re.finditer(rf"</({_NAME})", text)
        }
        self._hidden: _Hidden | None = None

    def feed(self, start: int, end: int) -> None:
        while start < end and (token := _TOKEN.search(self._text, start, end)):
            self._words(start, token.start())
            start = self._token(token, end)
        self._words(start, end)

    def end_inline_code(self, position: int) -> None:
        """A paragraph ends here, and with it any inline code that was left open."""
        if self._hidden and self._hidden.name not in elements.ENCLOSE_BLOCKS:
            self._reveal(self._hidden, position, position)

    def _words(self, start: int, end: int) -> None:
        for math in _DOLLAR_MATH.finditer(self._text, start, end):
            self._flow.words(start, math.start())
            self._flow.opaque(*math.span(), spoken_math(math[0][1:]))
            start = math.end()
        if start < end:
            self._flow.words(start, end)

    def _token(self, token: re.Match[str], limit: int) -> int:
        """Read one token and what it encloses, and return where that ends."""
        if token["name"] and token["slash"]:
            self._end_tag(token["name"].lower(), token)
        elif token["name"]:
            return self._start_tag(token["name"].lower(), token, limit)
        elif token["entity"]:
            self._entity(token)
        elif token["opener"] and (not self._hidden or token[0] == "<!--"):
            return self._enclosed(token, limit)
        elif token["backticks"]:
            return self._backticks(token, limit)
        return token.end()

    def _entity(self, token: re.Match[str]) -> None:
        character = unescape(token[0])
        if character == token[0]:
            self._flow.words(*token.span())
        elif character != "\u00ad":
            self._flow.stand_in(*token.span(), re.sub(r"\s", " ", character))

    def _enclosed(self, opener: re.Match[str], limit: int) -> int:
        """A comment, a template's tag or MathJax."""
        kind, start = opener[0], opener.start()
        find = self._ahead.in_paragraph if kind in ("\\(", "\\[", "$$") else self._ahead.find
        closer = find(_CLOSERS[kind], opener.end())
        if not closer or closer.end() > limit:
            if kind == "<!--":
                return limit
            self._flow.opaque(*opener.span())
            return opener.end()
        content = self._text[opener.end() : closer.start()]
        if kind in ("<!--", "{#"):
            self._flow.comment(start, closer.end(), content)
        elif kind in ("{%", "<?", "<%", "<![CDATA["):
            self._flow.widget(start, closer.end())
        else:
            self._flow.opaque(start, closer.end(), spoken_math(content) if kind == "\\(" else None)
        return closer.end()

    def _backticks(self, opener: re.Match[str], limit: int) -> int:
        """Writers of Markdown mean code by them, also inside a block of HTML."""
        if not self._in_markdown or self._hidden:
            self._flow.words(*opener.span())
            return opener.end()
        closer = self._text.find(opener[0], opener.end(), limit)
        end = limit if closer < 0 else closer + len(opener[0])
        self._flow.opaque(opener.start(), end, spoken_code(self._text[opener.end() : end]))
        return end

    def _start_tag(self, name: str, tag: re.Match[str], limit: int) -> int:
        is_empty = tag["attributes"].endswith("/")
        is_closed = not is_empty and self._last_end_tags.get(name, -1) > tag.start()
        if not is_closed and self._is_a_word(name):
            self._flow.opaque(*tag.span())
            return tag.end()
        if name in elements.BLOCKS:
            self.end_inline_code(tag.start())
        if self._hidden:
            self._hidden.depth += name == self._hidden.name != "pre" and not is_empty
        elif name == "br":
            self._flow.line_break(*tag.span())
        elif name in elements.VOID:
            self._image(tag)
        elif not is_empty and name not in elements.UNSEEN:
            self._open(name, tag, is_closed)
        elif name in elements.BLOCKS:
            self._flow.end_block()
        if name in elements.RAW_TEXT and not is_empty:
            closer = self._ahead.find(f"(?i)</{name}", tag.end())
            return min(closer.start(), limit) if closer else limit
        return tag.end()

    def _is_a_word(self, name: str) -> bool:
        """Of a tag that is never closed: a component, a <placeholder>, or a tag talked about."""
        if name in elements.NEVER_WORDS:
            return False
        is_mentioned = self._in_markdown and not self._flow.between_sentences
        return name not in elements.KNOWN or (is_mentioned and name not in elements.CODE)

    def _open(self, name: str, tag: re.Match[str], is_closed: bool) -> None:
        if self._hides(name, tag, is_closed):
            self._hidden = _Hidden(name, tag.start(), tag.end())
            if name in elements.BLOCKS:
                self._flow.end_block()
            self._flow.muted = True
        elif name in elements.ROLES or name in elements.CONTAINERS:
            self._enter(name)
        elif name in elements.BLOCKS:
            self._flow.end_block()
        elif name == "q":
            self._flow.stand_in(*tag.span(), "“")
        else:
            self._flow.open_markup(tag.start(), italic=name in elements.ITALIC)

    def _hides(self, name: str, tag: re.Match[str], is_closed: bool) -> bool:
        if name in elements.CODE or name in elements.RAW_TEXT or name == "pre":
            return True
        if not is_closed or name in ("html", "body", "p", "li"):
            return False
        values = {key: self._text[slice(*span)] for key, span in self._attributes(tag).items()}
        return (
            name in elements.HIDDEN
            or values.get("translate") == "no"
            or not (values.get("lang") or "en").lower().startswith("en")
            or not _NOT_PROSE_CLASSES.isdisjoint(values.get("class", "").split())
        )

    def _enter(self, name: str) -> None:
        """Items, cells and rows need no end tag: the next one closes them."""
        flow = self._flow
        if name in elements.ROLES or name == "tr":
            while flow.innermost in elements.ROLES and name not in ("button", "label"):
                if name.startswith("h") and flow.innermost in ("li", "dd", "td"):
                    break
                flow.leave(flow.innermost)
            if flow.innermost == name:
                flow.leave(name)
        flow.enter(name, elements.ROLES.get(name), quoted=name == "blockquote")

    def _end_tag(self, name: str, tag: re.Match[str]) -> None:
        if self._hidden and name == self._hidden.name:
            self._hidden.depth -= 1
            if not self._hidden.depth:
                self._reveal(self._hidden, tag.start(), tag.end())
            return
        if name in elements.BLOCKS:
            self.end_inline_code(tag.start())
        if self._hidden:
            return
        if name in elements.BLOCKS:
            self._flow.leave(name)
        elif name == "q":
            self._flow.stand_in(*tag.span(), "”")
        else:
            self._flow.close_markup()

    def _reveal(self, hidden: _Hidden, content_end: int, end: int) -> None:
        self._hidden, self._flow.muted = None, False
        if hidden.name in elements.BLOCKS or hidden.name in elements.SILENT:
            return
        if hidden.name == "svg":
            self._flow.widget(hidden.start, end)
            return
        content = unescape(_TAG.sub("", self._text[hidden.content_start : content_end]))
        if hidden.name in elements.CODE:
            self._flow.opaque(hidden.start, end, spoken_code(content))
        else:
            is_tex = content.startswith("\\(")
            self._flow.opaque(hidden.start, end, spoken_math(content[2:]) if is_tex else None)

    def _image(self, tag: re.Match[str]) -> None:
        self._flow.widget(*tag.span())
        start, end = self._attributes(tag).get("alt", (0, 0))
        is_quoted = self._text[start - 1] in "\"'"
        if is_quoted and start < end and "<" not in self._text[start:end]:
            with self._flow.aside(Role.CAPTION):
                self.feed(start, end)

    def _attributes(self, tag: re.Match[str]) -> _Attributes:
        found = _ATTRIBUTE.finditer(self._text, *tag.span("attributes"))
        return {one[1].lower(): one.span(one.lastindex) for one in found if one.lastindex}
