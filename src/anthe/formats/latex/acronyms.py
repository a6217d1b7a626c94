"""Which form the commands of the packages acronym, acro and glossaries print."""

import re

from anthe.formats.latex.macros import Term

TERM_COMMAND = re.compile(
    r"""(?P<short>acsp?|acsu|acrshort(?:pl)?|gls(?:xtr|entry)short(?:pl)?|gls(?:entry)?(?:text|name))
      | (?P<long>ac[lf][piu]?|acr(?:long|full)(?:pl)?|gls(?:xtr|entry)(?:long|full)(?:pl)?|glsfirst)
      | (?P<with_article>iac[slf]?)
      | acp?|c?gls(?:pl)?""",
    re.VERBOSE | re.IGNORECASE,
)
# The name of such a letter takes the same article as the words that start with it.
_ALIKE = re.compile(r"[abcdgijkpqtvwyz]|e(?![uw])|o(?!n[ec])", re.IGNORECASE)


def printed_form(command: re.Match[str], key: str, term: Term | None, *, used: bool) -> str | None:
    """The LaTeX that `command` prints for a term, or None if that is not sure.

    `\\ac` and `\\gls` print the long form once. If the term has not been `used` in this file, that
    may be here or in an earlier file.
    """
    if term is None:
        return key if key.isupper() and not command["long"] else None
    if command["long"]:
        return term.long
    if command["short"] or used or term.short == term.long:
        return term.short
    is_alike = _ALIKE.match(term.long) and term.long[0].lower() == term.short[:1].lower()
    return term.long if is_alike else None
