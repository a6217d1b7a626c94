"""Ignore comments. Each reader finds its format's comments; what they say is the same in all."""

import re
from collections.abc import Iterable

from anthe.checks.rules import require_codes
from anthe.errors import AntheError
from anthe.lines import Lines
from anthe.prose import Ignore

_DIRECTIVE = re.compile(
    # Word adds capitals by itself. But "Anthe: well done" may be meant for a person.
    r"\W*(?:anthe:[ \t]*(?=[a-z])|(?i:anthe:[ \t]*(?=ignore|(?:off|on)\W*$)))"
    r"(?P<action>[A-Za-z-]+)[:=(\[]?(?P<codes>[\w ,\t-]*)"
)
_ACTIONS = ("ignore", "ignore-file", "off", "on")
_VISIBLE = re.compile(r"\S")


def collect_ignores(source: str, comments: Iterable[tuple[int, int, str]]) -> tuple[Ignore, ...]:
    """The spans that `comments` silence. Each comment is its whole source span and its text."""
    directives = [(s, e, match) for s, e, text in comments if (match := _DIRECTIVE.match(text))]
    if not directives:
        return ()
    lines = Lines(source)
    ignores = []
    switched_off: dict[frozenset[str], int] = {}
    for start, end, directive in sorted(directives, key=lambda found: found[0]):
        action, codes = _parse(directive, lines.span(start, end).line)
        if action == "ignore":
            ignores.append(Ignore(*_line_meant(source, lines, start, end), codes))
        elif action == "ignore-file":
            ignores.append(Ignore(0, len(source), codes))
        elif action == "off":
            for own in [frozenset({code}) for code in codes] or [codes]:
                switched_off.setdefault(own, start)
        else:
            ended = [own for own in switched_off if not codes or own & codes]
            ignores += (Ignore(switched_off.pop(own), end, own) for own in ended)
    ignores += (Ignore(start, len(source), codes) for codes, start in switched_off.items())
    return tuple(ignores)


def _parse(directive: re.Match[str], line: int) -> tuple[str, frozenset[str]]:
    action = directive["action"].lower().rstrip("-")
    listed = directive["codes"].partition("--")[0]  # a remark may follow
    codes = listed.lower().replace(",", " ").split()
    try:
        if action not in _ACTIONS:
            raise AntheError(f"unknown action {action!r}; the actions are {', '.join(_ACTIONS)}")
        require_codes(codes)
    except AntheError as error:
        raise AntheError(f"ignore comment on line {line}: {error}") from error
    return action, frozenset(codes)


def _line_meant(source: str, lines: Lines, start: int, end: int) -> tuple[int, int]:
    """The comment's own line, or the next one with text if the comment stands alone."""
    line_start, line_end = lines.around(start)[0], lines.around(end - 1)[1]
    following = _VISIBLE.search(source, end)
    if _VISIBLE.search(source, line_start, start) or not following:
        return line_start, line_end
    return line_start, lines.around(following.start())[1]
