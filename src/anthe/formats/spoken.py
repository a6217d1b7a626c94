"""How code and math begin when read aloud, which decides a or an. None where readers differ."""

import re
from collections.abc import Callable

_CODE = re.compile(r"[A-Za-z0-9][\w.-]{0,40}")

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "phi chi psi omega"
)
_SYMBOLS = {
    **{name: name for name in _GREEK.split()},
    **{f"var{name}": name for name in _GREEK.split()},
    "ell": "ell",
    "infty": "infinity",
    "aleph": "aleph",
    "hbar": "h",
    "sqrt": "root",
    "log": "log",
    "exp": "exponential",
    "sin": "sine",
    "cos": "cosine",
    "tan": "tangent",
    "tanh": "tangent",
    "min": "minimum",
    "max": "maximum",
}
_UNVOICED = re.compile(
    r"""(?: [\s{(] | \\[,;!\ ]
        | \\(?:math(?:bb|bf|cal|frak|scr|sf|it)|bm|boldsymbol|bf|cal|left|[bB]igg?l?
              |(?:display|text)style)(?![A-Za-z])
    )*+""",
    re.VERBOSE,
)
_FIRST = re.compile(
    r"""\\(?:math(?:rm|tt)|text(?:rm|sc|sf|tt|bf|it|normal)?|operatorname|mbox)
            \s*\{\s*(?P<name>[A-Za-z]+)
      | \\(?P<command>[A-Za-z]+)
      | (?P<number>\d+(?:(?:[.,]|\{,\})\d+)*)
      | (?P<letters>[A-Za-z]+)""",
    re.VERBOSE,
)
_VARIABLES = re.compile(r"[A-Za-z]|[A-Z]{2}|(?!l[ng])[a-z]{2}")  # not "Re", "ln" or "softmax"
_MAX_EXPANSIONS = 8


def spoken_code(code: str) -> str | None:
    """The first name in `code`. Some voice a leading `--`, `.` or `_`, and some do not."""
    name = _CODE.match(code.strip())
    return name[0] if name else None


def spoken_math(tex: str, expand: Callable[[str], str | None] = lambda _: None) -> str | None:
    """The first symbol of a formula. `expand` gives the body of one of the writer's macros."""
    for _ in range(_MAX_EXPANSIONS):
        unvoiced = _UNVOICED.match(tex)
        first = _FIRST.match(tex, unvoiced.end() if unvoiced else 0)
        if not first:
            return None
        if not first["command"] or (body := expand(first["command"])) is None:
            return _spoken_symbol(first)
        tex = body
    return None


def _spoken_symbol(first: re.Match[str]) -> str | None:
    if first["command"]:
        return _SYMBOLS.get(first["command"].lower())
    if first["number"]:
        return first["number"].replace("{,}", ",")
    if letters := first["letters"]:
        return letters[0] if _VARIABLES.fullmatch(letters) else None
    return first["name"]
