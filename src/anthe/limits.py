"""Stated limits, set well above real use. Past one, anthe refuses quickly and names it."""

from anthe.errors import AntheError

MAX_FILE_BYTES = 50 * 2**20
"""The size of one file. A million words take about 6 MB."""

MAX_NESTING = 200
"""How deep lists, quotes, elements, braces or included files may lie inside one another."""


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise AntheError(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB; split the file")


def check_nesting(depth: int, what: str) -> None:
    if depth > MAX_NESTING:
        raise AntheError(f"{what} nested deeper than the limit of {MAX_NESTING} levels")
