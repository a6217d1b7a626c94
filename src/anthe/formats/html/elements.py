"""What each HTML element means for the prose in and around it."""

from anthe.formats.names import names
from anthe.prose import Role

ROLES = {
    **dict.fromkeys(names("h1 h2 h3 h4 h5 h6 title summary dt"), Role.HEADING),
    **dict.fromkeys(names("caption figcaption button label legend option address"), Role.CAPTION),
    **dict.fromkeys(names("li dd"), Role.LIST_ITEM),
    **dict.fromkeys(names("td th"), Role.TABLE_CELL),
}
CONTAINERS = names("blockquote ul ol dl menu table tr select nav")
"""Their end tag also closes the items that were left open inside."""

BLOCKS = (
    CONTAINERS
    | ROLES.keys()
    | names(
        """html head body p div section article aside header footer main hgroup figure form
        fieldset details dialog center hr thead tbody tfoot optgroup noscript template search pre
        listing xmp"""
    )
)
RAW_TEXT = names("script style textarea xmp")
"""No tags are read inside."""

SILENT = names("script style rt rp del")
"""They leave nothing in the sentence."""

HIDDEN = RAW_TEXT | SILENT | names("pre listing svg math iframe object canvas video audio s strike")
CODE = names("code tt kbd samp var")
ITALIC = names("i em cite dfn")
VOID = names("img input embed")
"""Shown in the line, with no text of their own."""

UNSEEN = names("meta link base col colgroup source track area param wbr")
NEVER_WORDS = VOID | UNSEEN | names("br p li")
ENCLOSE_BLOCKS = BLOCKS | names("svg iframe object canvas video audio")
KNOWN = (
    BLOCKS
    | HIDDEN
    | CODE
    | ITALIC
    | names("a abbr acronym b big font ins mark q small span strong sub sup time u")
)
