"""Stated limits, set well above real use. Past one, anthe refuses quickly and names it."""

from anthe.errors import AntheError

MAX_FILE_BYTES = 50 * 2**20
"""The size of one file. A million words take about 6 MB."""

MAX_NESTING = 100
"""How deep lists, quotes, elements, braces or included files may lie inside one another."""

MAX_UNPACKED_BYTES = 200 * 2**20
"""The size of all the parts of a .docx together, once unpacked."""

MAX_REQUEST_BYTES = 2**20
"""The size of one request to the server: about 150,000 words."""

MAX_UPLOAD_BYTES = 25 * 2**20
"""The size of a Word file sent to the server, most of which may be pictures."""

MAX_EXERCISE_CHARACTERS = 20_000
"""The length of a text to practice on, which gives some hundreds of blanks."""


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise AntheError(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB; split the file")


def check_nesting(depth: int, what: str) -> None:
    if depth > MAX_NESTING:
        raise AntheError(f"{what} nested deeper than the limit of {MAX_NESTING} levels")
