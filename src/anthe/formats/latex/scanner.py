"""Walks LaTeX source once, from left to right, and hands its prose to a flow."""

import re
from typing import NamedTuple

from anthe.formats.flow import Flow
from anthe.formats.latex import commands, environments
from anthe.formats.latex.acronyms import TERM_COMMAND, printed_form
from anthe.formats.latex.commands import COMMANDS, Command, Trace
from anthe.formats.latex.expansion import Meaning, meaning_of
from anthe.formats.latex.inline import InlineReader
from anthe.formats.latex.macros import DEFINERS, Definition, Macros
from anthe.formats.latex.syntax import Argument, Syntax
from anthe.formats.lookahead import BLANK_LINE, with_line_feeds
from anthe.limits import MAX_NESTING, check_nesting
from anthe.prose import Document, Role

_TOKEN = re.compile(
    rf"""\\(?P<command>[A-Za-z@]{{2,}}+|.|\Z)(?:(?<=[A-Za-z\\])\*)?
      | (?P<comment>%[^\r\n]*)(?:\r?\n[ \t]*+(?![\r\n]))?
      | (?P<blank>{BLANK_LINE})
      | (?P<math>\$\$?)
      | (?P<ligature>``?|''|'(?!\w)|---?|~)
      | [{{}}&|"+!@]""",
    re.VERBOSE | re.DOTALL,
)
_STYLE = re.compile(
    r"""\s*\\(?: (?P<code>(?:\w+\s*\\)?tt(?:family)?) | (?P<italic>em|it|sl|itshape|slshape)
              | bf|sc|sf|rm|\w\w(?:shape|series|family) | color\{[^{}]*\} )(?![A-Za-z])[ \t]*""",
    re.VERBOSE,
)
_BARE_PATH = re.compile(r" +([\w./-]+)")  # \input file
_DIMENSION = r"[ \t]*-?[\d.]++ ?(?:pt|em|ex|cm|mm|in|fil+)"
_SKIP = re.compile(rf"{_DIMENSION}(?: (?:plus|minus){_DIMENSION})*")
_ASSIGNMENT = re.compile(rf"[ \t]*=?{_SKIP.pattern}\b|=[\d.-]*")  # \parskip=0pt
_ASIDES = {"h": Role.HEADING, "c": Role.CAPTION, "n": Role.BODY}
_MACRO_DEPTH = 10  # what reading a macro's body counts toward the limit on nesting


class Inclusion(NamedTuple):
    position: int
    path: str


class Scanner:
    """It adds the definitions that it meets to `macros`, and notes the files to be included."""

    def __init__(self, source: str, macros: Macros, parent: "Scanner | None" = None) -> None:
        self.inclusions: list[Inclusion] = []
        self._macros = macros
        self._text = with_line_feeds(source)
        self._flow = Flow(source)
        self._syntax = Syntax(self._text)
        self._inline = InlineReader(self._flow, self._syntax, macros)
        self._depth: int = parent._depth + _MACRO_DEPTH if parent else 0
        self._meanings: dict[Definition, Meaning] = parent._meanings if parent else {}
        self._document_start = self._text.rfind(r"\begin{document}")
        self._used_terms: set[str] = set()

    def read(self) -> Document:
        self._scan(int(self._flow.source.startswith("\ufeff")), len(self._text))
        return self._flow.document()

    def _scan(self, position: int, limit: int) -> int:
        """Read up to `limit` and return the position reached: broken markup may lead past it."""
        self._depth += 1
        check_nesting(self._depth, "braces")
        while position < limit and (token := _TOKEN.search(self._text, position, limit)):
            self._flow.words(position, token.start())
            position = self._token(token, limit)
        if position < limit:
            self._flow.words(position, limit)
        self._depth -= 1
        return max(position, limit)

    def _token(self, token: re.Match[str], limit: int) -> int:
        flow, (start, end) = self._flow, token.span()
        if token["command"] is not None:
            return self._command(token["command"], start, end, limit)
        if token["math"]:
            return self._inline.math(start, end, limit)
        if token[0] in self._macros.short_verbs:
            return self._inline.code(start, self._syntax.delimited(start))
        if token[0] == "{":
            return self._open_group(start)
        if token["comment"]:
            flow.comment(*token.span("comment"), token["comment"])
        elif token["ligature"]:
            flow.stand_in(start, end, commands.LIGATURES[token[0]])
        elif token["blank"] or token[0] == "&":
            flow.end_block()
        elif token[0] == "}":
            flow.close_markup()
        else:
            flow.words(start, end)
        return end

    def _open_group(self, start: int) -> int:
        style = _STYLE.match(self._text, start + 1)
        if style and style["code"]:
            return self._inline.code(start, self._syntax.group(start)._replace(start=style.end()))
        if not style:  # the group may be an argument, which must stay beside its command
            return start + 1
        self._flow.open_markup(start, italic=bool(style["italic"]))
        return style.end()

    def _command(self, name: str, start: int, end: int, limit: int) -> int:
        if shorthand := self._macros.shorthands.get(name):
            return self._environment(*shorthand, start, end)
        if definition := self._macros.commands.get(name):
            return self._macro(definition, start, end)
        if name == "textsc" and (after := self._inline.small_capitals(start, end)):
            return after
        if name in COMMANDS:
            return self._apply(COMMANDS[name], start, end)
        if name in DEFINERS:
            return self._macros.define(name, self._syntax, end)
        if name in ("begin", "end"):
            argument = self._syntax.argument(end)
            return self._environment(name, self._syntax.content(argument), start, argument.after)
        if term_command := TERM_COMMAND.fullmatch(name):
            return self._term(term_command, start, end)
        if name in commands.INCLUSIONS:
            return self._include(commands.INCLUSIONS[name], start, end)
        after = self._layout(name, start, end) or self._inline.command(name, start, end, limit)
        return after or self._unknown(start, end)

    def _layout(self, name: str, start: int, end: int) -> int | None:
        flow = self._flow
        if name in ("\\", "newline", "cr"):
            flow.line_break(start, end)
            if flow.role is Role.TABLE_CELL:
                flow.end_block()
            return self._syntax.past_optionals(end, touching=True)
        if name in ("kern", "hskip", "vskip", "raise", "lower"):
            length = _SKIP.match(self._text, end)
            return length.end() if length else end
        if name == "item":
            flow.end_block()
            return self._syntax.past_optionals(end)
        if name in ("documentclass", "documentstyle"):
            flow.muted = start < self._document_start
            return self._syntax.argument(end).after
        if name in ("usepackage", "RequirePackage"):  # one in the project's folder defines macros
            packages = self._syntax.argument(end)
            for package in self._syntax.content(packages).split(","):
                self.inclusions.append(Inclusion(start, f"{package.strip()}.sty"))
            return self._syntax.past_optionals(packages.after, touching=True)
        return None

    def _unknown(self, start: int, end: int) -> int:
        """Its arguments may be code or options, so it is one opaque word with them."""
        if length := _ASSIGNMENT.match(self._text, end):
            return length.end()
        end = self._syntax.past_touching(end)
        if self._text[end : end + 20].lstrip()[:1].isupper():
            self._flow.widget(start, end)
        else:
            self._flow.opaque(start, end)
        return end

    def _apply(self, command: Command, start: int, position: int) -> int:
        flow, letters = self._flow, command.arguments.rstrip("?")
        arguments = self._syntax.arguments(position, len(letters))
        end = arguments[-1].after if arguments else position
        if command.arguments.endswith("?"):
            end = self._syntax.past_optionals(end, touching=True)
        if command.trace is Trace.BREAK:
            flow.end_block()
        elif command.trace is Trace.SPACE:
            flow.space(start, end)
        elif command.trace is Trace.NOUN:
            flow.opaque(start, end, command.spoken)
        elif command.trace is Trace.WIDGET:
            flow.widget(start, end)
        for letter, argument in zip(letters, arguments, strict=True):
            if letter != "-" and position <= argument.start:
                position = self._argument(letter, argument, start)
        return max(end, position)

    def _argument(self, letter: str, argument: Argument, command_start: int) -> int:
        flow = self._flow
        style = _STYLE.match(self._text, argument.start, argument.end)
        if letter == "v" or (style and style["code"] and letter in "ti"):
            content = argument._replace(start=style.end()) if style else argument
            return self._inline.code(command_start, content)
        if letter in _ASIDES:
            in_preamble, flow.muted = flow.muted, False  # \title and \abstract stand there
            with flow.aside(_ASIDES[letter]):
                reached = self._scan(argument.start, argument.end)
            flow.muted = in_preamble
            return reached
        if letter == "q":
            flow.stand_in(command_start, argument.start, "“")
        elif letter != "p":
            flow.open_markup(command_start, italic=letter == "i")
        reached = self._scan(argument.start, argument.end)
        flow.close_markup()
        if letter == "q" and reached < argument.after:
            flow.stand_in(argument.end, argument.after, "”")
        return reached

    def _environment(self, side: str, name: str, start: int, position: int) -> int:
        flow, kind = self._flow, self._macros.environments.get(name, name)
        if side == "end":
            flow.leave(name)
            return len(self._text) if name == "document" else position
        if environments.is_math(kind):
            return self._inline.display(name, start, position)
        if not environments.is_prose(kind):
            flow.end_block()
            return self._inline.past_verbatim(name, position)
        flow.enter(name, environments.ROLES.get(kind), quoted=kind in environments.QUOTATIONS)
        if name in ("document", "abstract"):
            flow.muted = False
            return position
        if name in environments.ARGUMENTS:
            return self._syntax.arguments(position, environments.ARGUMENTS[name])[-1].after
        position = self._syntax.past_optionals(position)
        if name in environments.TITLED and self._text.startswith("{", position):
            return self._apply(Command("h"), start, position)
        return self._syntax.past_touching(position)

    def _macro(self, definition: Definition, start: int, end: int) -> int:
        command, words = self._meaning(definition)
        if words and command.trace is Trace.NOUN:
            self._flow.stand_in(start, start, f"{words} ")
        elif words:
            self._flow.stand_in(start, end, words)
        return self._apply(command, start, end)

    def _meaning(self, definition: Definition) -> Meaning:
        if definition not in self._meanings:
            # This stands if the macro calls itself, or lies too deep among others.
            self._meanings[definition] = Meaning(Command("-" * definition.arity, Trace.NOUN))
            if self._depth < MAX_NESTING // 2:
                self._meanings[definition] = meaning_of(
                    definition, lambda body: Scanner(body, self._macros, self).read()
                )
        return self._meanings[definition]

    def _term(self, command: re.Match[str], start: int, position: int) -> int:
        argument = self._syntax.argument(position)
        key = self._syntax.content(argument)
        form = printed_form(command, key, self._macros.terms.get(key), used=key in self._used_terms)
        if not command["short"] and not command["long"]:
            self._used_terms.add(key)
        if command["with_article"]:
            self._flow.stand_in(start, start, "a ")
            form = None
        spoken = self._meaning(Definition(form)).command.spoken if form else None
        self._flow.opaque(start, argument.after, spoken)
        return argument.after

    def _include(self, count: int, start: int, position: int) -> int:
        if bare := _BARE_PATH.match(self._text, position):
            parts, end = [bare[1]], bare.end()
        else:
            arguments = self._syntax.arguments(position, count)
            parts, end = (
                [self._syntax.content(own).strip() for own in arguments],
                arguments[-1].after,
            )
        self.inclusions.append(Inclusion(start, "/".join(filter(None, parts))))
        self._flow.widget(start, end)
        return end
