"""The error that front ends show as one line instead of a traceback."""


class AntheError(Exception):
    """Bad input, settings or resources. The message names the cause and what to do next."""
