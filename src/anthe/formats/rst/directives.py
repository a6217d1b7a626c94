"""Which parts of a directive are prose. An unknown directive may hold code, so it is skipped."""

from typing import NamedTuple

from anthe.formats.names import names
from anthe.prose import Role


class Directive(NamedTuple):
    argument: Role | None = None  # the text after "::"; BODY if the content starts there
    content: Role | None = Role.BODY
    quoted: bool = False
    versioned: bool = False  # a version number comes before the content


_ADMONITIONS = "attention caution danger error hint important note tip warning seealso todo"
_TITLED = "admonition topic sidebar rubric dropdown card grid-item-card tab tab-item group-tab"
_WRAPPERS = "container compound only ifconfig glossary hlist tabs tab-set grid grid-item rst-class"
_DESCRIPTIONS = """attribute autoattribute autoclass autodata autoexception autofunction automethod
    automodule class classmethod cmdoption confval data decorator describe directive enum envvar
    event exception function macro member method module object option property role setting signal
    staticmethod struct type var"""

DIRECTIVES = {
    **dict.fromkeys(names(_ADMONITIONS), Directive(Role.BODY)),
    **dict.fromkeys(names(_TITLED), Directive(Role.HEADING)),
    **dict.fromkeys(names(_WRAPPERS) | names(_DESCRIPTIONS), Directive()),
    **dict.fromkeys(names("epigraph highlights pull-quote"), Directive(Role.BODY, quoted=True)),
    **dict.fromkeys(
        names("versionadded versionchanged versionremoved deprecated"),
        Directive(Role.CAPTION, Role.CAPTION, versioned=True),
    ),
    "figure": Directive(content=Role.CAPTION),
    "image": Directive(),
    "table": Directive(Role.CAPTION),
    "list-table": Directive(Role.CAPTION, Role.TABLE_CELL),
}
PROSE_OPTIONS = names("alt caption")
PROSE_FIELDS = names(
    """param parameter arg argument key keyword kwarg return returns raise raises except exception
    yield yields var ivar cvar abstract dedication"""
)
