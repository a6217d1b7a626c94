"""Small helpers for what is shown on a terminal."""

import re

# Controls, line separators, direction overrides, and the surrogates of an undecodable file name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text, as long as before, without any character that a terminal would obey."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
