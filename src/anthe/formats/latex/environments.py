"""What LaTeX's environments hold. One that is not known is taken for prose, as a theorem is."""

import re

from anthe.formats.names import names
from anthe.prose import Role

MATH = names(
    """equation align alignat flalign gather multline eqnarray displaymath math split aligned array
    dmath dgroup IEEEeqnarray empheq cases matrix pmatrix bmatrix xalignat mathpar prooftree"""
)
_NOT_PROSE = re.compile(
    r"""verb|code|listing|minted|alltt|comment|tikz|picture|algorithm|pseudo|biblio|filecontents
      | keyword|console|terminal|shell|session|syntax|grammar|output|tabbing|forest|otherlanguage
      | image|graphviz|metapost|mplib|lilypond
      | ^(?:axis|asy|ccsxml|sinput|python|lst\w*|sage\w*|gnuplot|tt|references)$""",
    re.VERBOSE | re.IGNORECASE,
)
_TABLES = {
    **dict.fromkeys(names("tabular longtable supertabular tblr longtblr tabu NiceTabular"), 1),
    **dict.fromkeys(names("tabular* tabularx tabulary xltabular"), 2),
    "deluxetable": 1,
}
ARGUMENTS = {**_TABLES, "minipage": 1, "wrapfigure": 2, "list": 2, "multicols": 1}
"""How many arguments follow `\\begin{name}`, where space may come between them."""

ROLES = {
    **dict.fromkeys(_TABLES, Role.TABLE_CELL),
    **dict.fromkeys(
        names(
            """itemize enumerate description list compactitem compactenum compactdesc tablenotes
            highlights acronym"""
        ),
        Role.LIST_ITEM,
    ),
    **dict.fromkeys(names("figure figure* table table* wrapfigure titlepage"), Role.CAPTION),
}
QUOTATIONS = names("quote quotation verse displayquote")
TITLED = names("frame block alertblock exampleblock")


def is_math(name: str) -> bool:
    return name.rstrip("*") in MATH


def is_prose(name: str) -> bool:
    return not is_math(name) and not _NOT_PROSE.search(name.rstrip("*"))
