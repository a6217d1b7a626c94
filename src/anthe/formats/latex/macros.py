"""The writer's own definitions: commands, environments, acronyms and glossary entries."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from anthe.formats.latex import environments
from anthe.formats.latex.commands import COMMANDS
from anthe.formats.latex.syntax import Syntax
from anthe.formats.names import names

_NEW_COMMANDS = names("newcommand newrobustcmd NewDocumentCommand")
_OTHER_COMMANDS = names(
    """renewcommand providecommand DeclareRobustCommand RenewDocumentCommand ProvideDocumentCommand
    DeclareDocumentCommand"""
)
_TEX_DEFINITIONS = names("def gdef edef xdef")
_ENVIRONMENTS = names("newenvironment renewenvironment")
_CODE_ENVIRONMENTS = names(
    """lstnewenvironment DefineVerbatimEnvironment CustomVerbatimEnvironment newtcblisting
    excludecomment"""
)
_SHORT_VERBS = names("MakeShortVerb DefineShortVerb lstMakeShortInline")
_ACRONYMS = names("newacronym newabbreviation acro acrodef newacro DeclareAcronym newglossaryentry")
DEFINERS = frozenset({"let"}).union(
    _NEW_COMMANDS,
    _OTHER_COMMANDS,
    _TEX_DEFINITIONS,
    _ENVIRONMENTS,
    _CODE_ENVIRONMENTS,
    _SHORT_VERBS,
    _ACRONYMS,
)

_TEX_HEAD = re.compile(r"\s*\\([A-Za-z@]+|.)([^{}]{0,200})(?=\{)")
_LET = re.compile(r"\s*\\(?:[A-Za-z@]+|.)\s*=?\s*(?:\\[A-Za-z@]+|\\?.)")
_BEGIN = re.compile(r"\\begin\s*\{([^{}]+)\}")
_END = re.compile(r"\\end\s*\{([^{}]+)\}")
_OPENS_CODE = re.compile(r"\\(?:\w*[vV]erbatim|tt|ttfamily|obeylines|alltt|comment)\b|\\\[|\$")


class Definition(NamedTuple):
    body: str
    arity: int = 0  # mandatory arguments
    optional: bool = False  # #1 is an optional argument before them


class Shorthand(NamedTuple):
    """A command that begins or ends an environment, as `\\be` does an equation."""

    side: str
    environment: str


class Term(NamedTuple):
    """An acronym, or a glossary entry, whose two forms are the same."""

    short: str
    long: str


# So widespread that a file can be read without the preamble that defines them.
_EQUATIONS = {"be": "ee", "beq": "eeq", "bea": "eea", "beqa": "eeqa", "beqn": "eeqn"}
_SHORTHANDS = {
    **dict.fromkeys(_EQUATIONS, Shorthand("begin", "equation")),
    **dict.fromkeys(_EQUATIONS.values(), Shorthand("end", "equation")),
}
_ABBREVIATIONS = {
    words.replace(".", "").replace(" ", ""): Definition(words)
    for words in ("e.g.", "i.e.", "et al.", "etc.", "cf.", "vs.", "w.r.t.")
}


@dataclass
class Macros:
    commands: dict[str, Definition] = field(default_factory=_ABBREVIATIONS.copy)
    shorthands: dict[str, Shorthand] = field(default_factory=_SHORTHANDS.copy)
    environments: dict[str, str] = field(default_factory=dict)  # name -> the one it is built on
    terms: dict[str, Term] = field(default_factory=dict)
    short_verbs: set[str] = field(default_factory=set)  # the marks of |code|

    def copy(self) -> "Macros":
        return Macros(**{name: table.copy() for name, table in vars(self).items()})

    def body_of(self, name: str) -> str | None:
        definition = self.commands.get(name)
        return definition.body if definition else None

    def define(self, definer: str, syntax: Syntax, position: int) -> int:
        """Learn the definition whose arguments start at `position`, and return where it ends."""
        if definer == "let":
            found = _LET.match(syntax.text, position)
            return found.end() if found else position
        if definer in _TEX_DEFINITIONS:
            return self._define_by_tex(syntax, position)
        first = syntax.argument(position)
        name = syntax.content(first).strip().lstrip("\\")
        if definer in _SHORT_VERBS:
            self.short_verbs.add(name)
            return first.after
        if definer in _ACRONYMS:
            return self._define_term(definer, name, syntax, first.after)
        if definer in _CODE_ENVIRONMENTS:
            self.environments[name] = "verbatim"
            return syntax.past_touching(first.after)
        if definer in _ENVIRONMENTS:
            return self._define_environment(name, syntax, first.after)
        definition, end = _latex_definition(definer, syntax, first.after)
        if definer in _NEW_COMMANDS or name not in COMMANDS:  # a restyled \section is still one
            self._add(name, definition)
        return end

    def _add(self, name: str, definition: Definition) -> None:
        self.commands[name] = definition
        self.shorthands.pop(name, None)
        body = re.sub(r"(?<!\\)\\\[", r"\\begin{equation}", definition.body)
        body = body.replace(r"\]", r"\end{equation}")
        begun, ended = _BEGIN.findall(body), _END.findall(body)
        if bool(begun) != bool(ended):
            environment = min(reversed(begun) if begun else ended, key=environments.is_prose)
            self.shorthands[name] = Shorthand("begin" if begun else "end", environment)

    def _define_by_tex(self, syntax: Syntax, position: int) -> int:
        head = _TEX_HEAD.match(syntax.text, position)
        if not head:
            return position
        body = syntax.group(head.end())
        if head[1] not in COMMANDS and re.fullmatch(r"\s*(?:#\d)*\s*", head[2]):
            self._add(head[1], Definition(syntax.content(body), min(head[2].count("#"), 9)))
        return body.after

    def _define_environment(self, name: str, syntax: Syntax, position: int) -> int:
        opening, closing = syntax.arguments(position, 2)
        code = syntax.content(opening)
        inner = [self.environments.get(own, own) for own in _BEGIN.findall(code)]
        inner = [own for own in inner if f"\\end{{{own}}}" not in code]
        if _OPENS_CODE.search(re.sub(r"\$[^$]+\$|\{\\tt\b[^{}]*\}|\\\\", "", code)):
            self.environments[name] = "verbatim"
        elif inner:
            self.environments[name] = min(reversed(inner), key=environments.is_prose)
        return closing.after

    def _define_term(self, definer: str, key: str, syntax: Syntax, position: int) -> int:
        last = syntax.argument(position)
        if definer in ("newacronym", "newabbreviation"):
            short, last = syntax.content(last), syntax.argument(last.after)
            self.terms[key] = Term(short, syntax.content(last))
        elif definer == "DeclareAcronym":
            options = syntax.content(last)
            self.terms[key] = Term(_option(options, "short"), _option(options, "long"))
        elif definer == "newglossaryentry":
            options = syntax.content(last)
            text = _option(options, "text") or _option(options, "name")
            self.terms[key] = Term(text, _option(options, "first") or text)
        else:
            short = syntax.content(syntax.optional(position)) or key
            self.terms[key] = Term(short, syntax.content(last))
        return last.after


def _latex_definition(definer: str, syntax: Syntax, position: int) -> tuple[Definition, int]:
    if definer.endswith("DocumentCommand"):
        letters, body = syntax.arguments(position, 2)
        kinds = re.sub(r"\{[^{}]*\}|[^A-Za-z]", "", syntax.content(letters))
        arity, optional = kinds.count("m"), kinds[:1] in ("o", "O", "s")
    else:
        count, body = syntax.optional(position), syntax.argument(position)
        optional = bool(count and syntax.optional(count.after))
        digit = re.search(r"[1-9]", syntax.content(count))
        arity = int(digit[0]) - optional if digit else 0
    return Definition(syntax.content(body), min(arity, 9), optional), body.after


def _option(options: str, key: str) -> str:
    found = re.search(rf"(?:^|,)\s*+{key}\s*=\s*\{{?([^,]*)", options)
    return found[1] if found else ""
