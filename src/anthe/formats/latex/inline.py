"""The pieces of LaTeX that hold no prose: math, code, citations, quantities and accents."""

import re
import unicodedata

from anthe.formats.flow import Flow
from anthe.formats.latex import commands
from anthe.formats.latex.macros import Macros
from anthe.formats.latex.syntax import Argument, Syntax
from anthe.formats.lookahead import BLANK_LINE, Lookahead
from anthe.formats.spoken import spoken_code, spoken_math
from anthe.prose import Role

_MATH_TOKEN = re.compile(rf"\\(?:begin|end|.)|%[^\n]*|\$\$?|[{{}}]|(?P<blank>{BLANK_LINE})")
_FINAL_PUNCTUATION = re.compile(
    r"([.,;])(?:[\s}]|\\[\\,;]|\\(?:label|end)\{[^{}]*\}|\\nonumber)*\Z"
)
_SCOPE_TOKEN = re.compile(
    rf"""(?P<deeper>\{{|\\begin\b) | (?P<shallower>\}}|\\end\b)
       | (?P<last>&|{BLANK_LINE}|\\(?:rm|rmfamily|normalfont|item)\b)
       | (?P<row>\\\\) | \\. | %.*""",
    re.VERBOSE,
)
_CONDITIONAL = re.compile(
    r"\\(?:newif\s*\\if|(?P<if>if)(?!thenelse|f\b)|(?P<fi>fi|else)\b)|\\.|%.*"
)
_ACCENTED = re.compile(r"\\?([A-Za-z])\s*")
_DEEPEST_FORMULA = 20  # past this, braces were left open
_SMALL_CAPITALS = re.compile(r"\{([a-z][a-z\d]*)\}")
_CODE_STYLE = re.compile(r"(?:\s|\{|\\(?:small|footnotesize|bf|textbf|detokenize)\b)*")


class InlineReader:
    """Each method takes where a piece starts and returns where it ends."""

    def __init__(self, flow: Flow, syntax: Syntax, macros: Macros) -> None:
        self._flow = flow
        self._syntax = syntax
        self._text = syntax.text
        self._macros = macros
        self._ahead = Lookahead(syntax.text)

    def command(self, name: str, start: int, end: int, limit: int) -> int | None:
        """Read a command, or return None if it is not one of these."""
        if name in ("(", "["):
            return self.math(start, end, limit)
        if name in commands.CITATIONS:
            return self._citation(start, self._syntax.argument(end).after)
        if name in commands.QUANTITIES or name == "ensuremath":
            arguments = self._syntax.arguments(end, commands.QUANTITIES.get(name, 1))
            return self._formula(start, arguments[0]._replace(after=arguments[-1].after))
        if name in commands.ACCENTS:
            return self._accent(name, start, self._syntax.argument(end))
        if name in commands.SYMBOLS or name.isspace():
            self._flow.stand_in(start, end, commands.SYMBOLS.get(name, " "))
            return start + 1 if name in "\r\n" else end  # a blank line may follow
        if name.startswith("xymatrix") and (opener := self._ahead.in_paragraph(r"\{", end)):
            return self.code(start, self._syntax.group(opener.start()))
        if name == "iffalse":
            return self._past_conditional(end)
        if name == "makeatletter":
            closer = self._ahead.find(r"\\makeatother", end)
            return closer.end() if closer else end
        return self._code_command(name, start, end)

    def math(self, start: int, inside: int, limit: int) -> int:
        """Math between dollars or escaped brackets. Left open, the opener alone is opaque."""
        opener = self._text[start:inside]
        closer = self._math_closer(opener, inside, limit)
        if closer is None:
            self._flow.opaque(start, inside)
            return inside
        formula = Argument(inside, closer, closer + len(opener))
        if opener in ("$$", "\\["):
            return self._displayed(start, formula)
        return self._formula(start, formula)

    def display(self, name: str, start: int, inside: int) -> int:
        """A math environment. Left open, it ends with its paragraph."""
        closer = self._ahead.find(self._end_of(name), inside)
        reopened = self._ahead.find(rf"\\begin\{{{re.escape(name)}\}}", inside)
        if closer and not (reopened and reopened.start() < closer.start()):
            return self._displayed(start, Argument(inside, *closer.span()))
        end = self._ahead.paragraph_end(inside)
        return self._displayed(start, Argument(inside, end, end))

    def past_verbatim(self, name: str, inside: int) -> int:
        closer = self._ahead.find(self._end_of(name), inside)
        return closer.end() if closer else len(self._text)

    def code(self, start: int, argument: Argument) -> int:
        style = _CODE_STYLE.match(self._text, argument.start, argument.end)
        code = self._text[style.end() if style else argument.start : argument.end]
        self._flow.opaque(start, argument.after, spoken_code(code))
        return argument.after

    def small_capitals(self, start: int, position: int) -> int | None:
        """One word in small capitals is an acronym or a name."""
        word = _SMALL_CAPITALS.match(self._text, position)
        if word:
            self._flow.opaque(start, word.end(), word[1].upper())
        return word.end() if word else None

    def _code_command(self, name: str, start: int, position: int) -> int | None:
        syntax = self._syntax
        if name == "verb":
            return self.code(start, syntax.delimited(position))
        if name in ("tt", "ttfamily"):
            end = self._scope_end(position)
            return self.code(start, Argument(position, end, end))
        if name in ("mintinline", "mint"):
            position = syntax.argument(position).after
        elif name not in ("lstinline", "Verb", "url", "path", "nolinkurl"):
            return None
        argument = syntax.verbatim(syntax.past_optionals(position, touching=True))
        is_address = name in ("url", "path", "nolinkurl")
        return self.code(start, argument._replace(end=argument.start) if is_address else argument)

    def _scope_end(self, position: int) -> int:
        """Where a change of font stops: with its group, environment, cell or paragraph."""
        depth, in_table = 0, self._flow.role is Role.TABLE_CELL
        for token in _SCOPE_TOKEN.finditer(self._text, position):
            depth += bool(token["deeper"]) - bool(token["shallower"])
            if depth < 0 or (not depth and (token["last"] or (token["row"] and in_table))):
                return token.start()
        return len(self._text)

    def _math_closer(self, opener: str, position: int, limit: int) -> int | None:
        closing = {"\\(": "\\)", "\\[": "\\]"}.get(opener, opener)
        depth = 0  # inside, a dollar belongs to \text{... $x$}, and a blank line to an array
        for token in _MATH_TOKEN.finditer(self._text, position, limit):
            if token[0].startswith(closing) and (depth <= 0 or closing != "$"):
                return token.start()
            depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
            if token[0] == opener != closing or (token["blank"] and depth <= 0):
                break
            if depth > _DEEPEST_FORMULA:
                break
        return None

    def _formula(self, start: int, formula: Argument) -> int:
        spoken = spoken_math(self._syntax.content(formula), self._macros.body_of)
        self._flow.opaque(start, formula.after, spoken)
        return formula.after

    def _displayed(self, start: int, formula: Argument) -> int:
        """A displayed formula is part of its sentence, and often holds the full stop."""
        flow = self._flow
        flow.space(start, start)
        last = _FINAL_PUNCTUATION.search(
            self._text, max(formula.start, formula.end - 80), formula.end
        )
        flow.opaque(start, last.start() if last else formula.after)
        if last:
            flow.stand_in(last.start(), formula.after, last[1])
        if self._text[formula.after : formula.after + 1].isalnum():
            flow.space(formula.after, formula.after)
        return formula.after

    def _end_of(self, name: str) -> str:
        """The pattern of an environment's end, and of the writer's shorthands for it."""
        shorthands = self._macros.shorthands.items()
        ends = [
            f"{re.escape(own)}(?![A-Za-z])" for own, does in shorthands if does == ("end", name)
        ]
        return r"\\(?:" + "|".join([rf"end\s*\{{{re.escape(name)}\}}", *ends]) + ")"

    def _citation(self, start: int, end: int) -> int:
        flow = self._flow
        is_subject = flow.between_sentences and self._text[end : end + 8].lstrip()[:1].islower()
        if is_subject or flow.last_word.lower() in commands.BEFORE_A_CITED_WORK:
            flow.opaque(start, end)
        elif not self._text[end : end + 1].isalnum():
            flow.drop_space()
        return end

    def _accent(self, name: str, start: int, argument: Argument) -> int:
        if letter := _ACCENTED.fullmatch(self._syntax.content(argument)):
            accented = unicodedata.normalize("NFC", letter[1] + commands.ACCENTS[name])
            self._flow.stand_in(start, argument.after, accented)
        else:
            self._flow.opaque(start, argument.after)
        return argument.after

    def _past_conditional(self, position: int) -> int:
        depth = 1
        for token in _CONDITIONAL.finditer(self._text, position):
            if token["if"]:
                depth += 1
            elif token["fi"] == "fi" or (token["fi"] and depth == 1):
                depth -= 1
            if not depth:
                return token.end()
        return len(self._text)
