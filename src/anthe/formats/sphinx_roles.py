"""What a Sphinx role shows, in reStructuredText and in MyST."""

import re

from anthe.formats.names import names
from anthe.formats.spoken import spoken_code, spoken_math

PROSE_ROLES = names("emphasis strong dfn")
"""Their content is running text."""

LINK_ROLES = names("ref doc term any download numref")
"""Their explicit title, as in :ref:`title <target>`, is running text."""

# These show their content. Any other role may show anything, as :ref: shows a section's title.
_SHOWN_AS_WRITTEN = names(
    """abbr attr class code command confval const data decorator deco dir enum enumerator envvar
    event exc expr file func function guilabel kbd keyword literal macro mailheader makevar manpage
    member menuselection meth method mimetype mod module obj option program role samp setting
    struct term token type var"""
)
_PREFIXES = {"pep": "pep", "rfc": "RFC", "cve": "CVE", "cwe": "CWE"}
_TARGET = re.compile(r"<[^<>]*>\Z")


def base_name(role: str) -> str:
    """A role without its domain: "class" for "py:class"."""
    return role.rpartition(":")[2].lower()


def title_length(content: str) -> int:
    """How much of `title <target>` is the title; 0 if there is none."""
    target = _TARGET.search(content)
    return len(content[: target.start()].rstrip()) if target else 0


def spoken_role(role: str, content: str) -> str | None:
    name = base_name(role)
    if name == "math":
        return spoken_math(content)
    if title_length(content):
        return spoken_code(content)
    if name not in _SHOWN_AS_WRITTEN:
        return _PREFIXES.get(name)
    if content.lstrip("!").startswith("~"):  # shows only the last part of a dotted name
        return spoken_code(re.split(r"~|\.|::", content.partition("(")[0])[-1])
    return spoken_code(content.lstrip("!.") if name != "file" else content)
