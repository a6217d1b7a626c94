"""Which of "a" and "an" a token takes: words, initials, acronyms, numbers and symbols."""

import re
import unicodedata
from typing import NamedTuple

from anthe.checks.lexicon import kind_of, word_lists, words
from anthe.checks.spelling import starts_with_vowel
from anthe.settings import Settings


class Sound(NamedTuple):
    articles: tuple[str, ...]  # those that are right, the more usual first
    sure: bool = True


A, AN = Sound(("a",)), Sound(("an",))
EITHER, EITHER_AN = Sound(("a", "an")), Sound(("an", "a"))
PROBABLY_A, PROBABLY_AN = Sound(("a",), sure=False), Sound(("an",), sure=False)

_SETTING = {"a": A, "an": AN, "either": EITHER}
_VOWEL_NAMED = "aefhilmnorsx"  # "ef", "aitch", "el"
_SYMBOLS = dict.fromkeys("αεηιοω∞ℓ", AN) | dict.fromkeys("βγδζθκλμµνπρστφχψ%+£€¥$", A)

# Said letter by letter by everyone, although they could be read as words or are written small.
_SPELLED = words(
    "faa fda fbi fyi hiv hoa iou led lcd lsd mba mit mri msc naacp nba nda nfl nhs nsa "
    "nyu riaa roi rsa seo sla sos suv foi hmo hpv "
    "ftp hdmi html http https ldap llm lstm mp nfs nth rgb rpc rss sdk sftp sms smtp ssd ssh ssl "
    "svg svm xml mpeg mrna rna npm nfc rfc svn mvc lsp rtf fps hdd xhtml"
)
_SAID_AS_WORD = words(
    "one fax fig lan mac nan ram rem rom sim sum scsi nat not null nor min max "
    "run new raw hex log sig nato nasa nafta nasdaq fifa fifo lifo fema hipaa hepa lidar lego "
    "mooc mosfet nist repl rest saas sata scada siem swat swot sars mers matlab fortran latin"
)
_U_AS_LETTER = words(
    "uid uuid udp ufo ui uint uk un usa usb usd utc utf uv ux uefi unesco unicef unhcr unctad uml"
)
_SAID_BOTH_WAYS = words(
    "sql sqlite sqlalchemy faq faqs url urls uri xor sat snp snps mrsa nes snes smb lol aaa rotc "
    "nicu ubuntu ukulele uber umami xhosa xi xmas hors herbicide herbivore herbaceous homage "
    "historic historical historically historian heroic habitual hereditary horrific hispanic"
)
_TITLES = words("mr mrs ms mx mc st sgt lt ft mt")
# A weak first syllable lets some British writers drop the h.
_WEAK_H = re.compile(r"h(?:otel|ypothe|ilari|orrend|yster|armoni[oc]|istori[coa]|euristic)")

_HEAD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# A letter may be read as the word it stands for: "S. aureus", "N/A", "H2O", "mL", "O(n)".
_LETTER_FOR_WORD = re.compile(
    r"[^AEIOaeio](?:\.$|/|['’][^s])|[HN](?:2(?![\dN])|\+)|[mn][A-Z]b?(?![A-Za-z])|O\("
)
_NUMBER = re.compile(r"[$£€¥]?(\d+)(.*)")
_ONSET = (
    r"(?:[bcfgp][lr]?|[dt]r?|[cprstw]h|thr|s(?:[cklmnptw]|[cpt]r|qu|ch[lmnrw]?|hr|p[hl])?|qu"
    r"|[hjklmnrvwyz])"
)
_PRONOUNCEABLE_START = re.compile(rf"{_ONSET}[aeiouy]")
_PRONOUNCEABLE = re.compile(
    rf"(?:{_ONSET}(?:[aeiouy]|[aeo][aeiou])[lmnrsg]?){{1,5}}(?:[bcdfgklmnprstxz]|ck|ll)?s?"
)


def sound_of(token: str, settings: Settings, *, shouted: bool = False) -> Sound:
    """The sound of the text from the start of a word up to the next space.

    Where all the text is in capitals (`shouted`), they say nothing about a word.
    """
    if own := _own_pronunciation(token, settings):
        return own
    if number := _NUMBER.match(token):
        return _number(*number.groups())
    if symbol := _SYMBOLS.get(token[:1].lower()):
        return EITHER if token[0] in "$%+" and token[1:2].isalnum() else symbol
    return _letters(_without_marks(token), settings.dialect, shouted)


def _is_said_as_word(letters: str) -> bool:
    """The lexicon also has abbreviations, such as "http" and "std", which lack a vowel."""
    return bool(kind_of(letters) and re.search("[aeiouy]", letters, re.IGNORECASE))


def _without_marks(token: str) -> str:
    """Without accents, soft hyphens and other invisible characters."""
    letters = unicodedata.normalize("NFKD", token)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def _letters(token: str, dialect: str, shouted: bool) -> Sound:
    """The first part of the token decides: "XML" in "XMLParser", "e" in "eBay"."""
    if not (match := _HEAD.match(token)):
        return EITHER
    head, rest = match[0], token[match.end() :]
    if len(head) == 1:
        return _letter(head, rest)
    lower = head.lower()
    if lower in _SAID_BOTH_WAYS or token.rstrip(".,;:)").lower() in _SAID_BOTH_WAYS:
        return EITHER
    if head[1].isupper() and not (shouted and _is_said_as_word(lower) and lower not in _SPELLED):
        return _capitals(head.removesuffix("s").lower())
    if len(head) == 2 and lower not in _TITLES and _may_be_formula(head, rest):
        return AN if lower + rest[:1].lower() in _SPELLED else EITHER
    return _word(lower, dialect)


def _own_pronunciation(token: str, settings: Settings) -> Sound | None:
    """The longest entry that the token starts with: "SQL" also covers "SQL-based"."""
    lower = token.lower()
    entries = [
        entry
        for entry in settings.pronunciations
        if lower.startswith(entry.lower()) and not token[len(entry) : len(entry) + 1].isalpha()
    ]
    best = max(entries, key=lambda entry: (len(entry), token.startswith(entry)), default=None)
    return None if best is None else _SETTING[settings.pronunciations[best]]


def _number(digits: str, rest: str) -> Sound:
    if digits[0] == "8":
        return AN
    if digits[0] == "0" or (digits == "1" and re.match(r",[18]00(?!,)|/(?:8|11|18)", rest)):
        return EITHER  # "oh" or "zero"; "eighteen hundred"; "an eighth"
    if digits[:2] in ("11", "18"):
        if len(digits) % 3 == 2:
            return AN
        if len(digits) == 4:  # a year is "eighteen fifty"; an amount may be "one thousand…"
            is_amount = digits.endswith("0") or re.match(r"-[a-z]", rest)
            return EITHER_AN if is_amount and not re.match(r"['’]?s\b", rest) else AN
    return A


def _letter(letter: str, rest: str) -> Sound:
    lower = letter.lower()
    if lower not in _VOWEL_NAMED:
        return EITHER if lower == "u" and letter.islower() and rest[:1].isalnum() else A
    return EITHER_AN if _LETTER_FOR_WORD.match(letter + rest) else AN


def _may_be_formula(head: str, rest: str) -> bool:
    """As "NaCl", "MoU", "Fe", "Hz" and "mm", which are read out in more ways than one."""
    is_word = _is_said_as_word(head) and (len(rest) > 2 or not rest[:1].isupper())  # "MySQL"
    return head[0].lower() in "fhlmnrsx" and not is_word


def _capitals(name: str) -> Sound:
    """Initials or an acronym, given in lower case."""
    if name in _SAID_AS_WORD or name in _U_AS_LETTER:
        return A
    if name in _SPELLED or name in word_lists("sounds.txt")["an"]:
        return AN
    if len(name) > 3 and _is_said_as_word(name):
        return _word(name, "any")
    if name[0] == "u":
        return EITHER if name == "up" or (len(name) > 4 and starts_with_vowel(name)) else A
    if name[0] in "aeio":
        return AN if len(name) < 4 or starts_with_vowel(name) else EITHER
    return _letters_or_word(name) if name[0] in _VOWEL_NAMED else A


def _letters_or_word(name: str) -> Sound:
    """An unlisted name that takes "an" if spelled out, and "a" if read as a word."""
    if not _PRONOUNCEABLE_START.match(name):
        return PROBABLY_AN if len(name) > 4 and re.search("[aeiou]", name) else AN
    if len(name) == 2:
        return EITHER if _is_said_as_word(name) or name in ("ny", "la") else AN
    if len(name) > 3 and _PRONOUNCEABLE.fullmatch(name):
        return PROBABLY_A
    return EITHER if _PRONOUNCEABLE.fullmatch(name) else EITHER_AN


def _word(word: str, dialect: str) -> Sound:
    if re.fullmatch(r"herb(?:s|al|alist)?", word):
        return {"american": AN if len(word) < 6 else EITHER_AN, "british": A}.get(dialect, EITHER)
    if _WEAK_H.match(word):
        return {"american": A, "british": EITHER}.get(dialect, PROBABLY_A)
    if word in _SPELLED and not _is_said_as_word(word):
        return AN
    if word in _U_AS_LETTER or word in _TITLES:
        return EITHER if word in ("un", "ms") else A
    lists = word_lists("sounds.txt")
    for heading, sound in _SETTING.items():
        # The dictionary also has casual forms of common words, such as "'im".
        if word in lists[heading] and not (sound is EITHER and _is_said_as_word(word)):
            return sound
    vowel = starts_with_vowel(word)
    if not _is_said_as_word(word) and _may_start_with_letter(word):
        return EITHER_AN if vowel else EITHER
    return AN if vowel else A


def _may_start_with_letter(word: str) -> bool:
    """Names in software often do: "nginx", "rsync", "udev", "xarray"."""
    if word[0] == "u":
        return not re.match(r"u(?:n(?!id)|p|l[cnt]|m[bp]|r[bcgn]|s[aeh]|t[it]|kr)", word)
    if word[0] == "x":
        return not re.match(r"x(?:[^aeiouyh]|[ey][nlr]|an)", word)
    return word[0] in "fhlmnrs" and not _PRONOUNCEABLE_START.match(word)
