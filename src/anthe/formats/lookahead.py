"""Finding closing marks in linear time, however many of them are missing."""

import re

BLANK_LINE = r"\n[ \t]*\r?\n"


def with_line_feeds(source: str) -> str:
    """A copy of equal length in which every line ends with LF, and a BOM is an empty line."""
    return re.sub(r"\r(?!\n)|\A\ufeff", "\n", source)


class Lookahead:
    """Searches a text from left to right. It remembers each pattern's next match."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._last: dict[str, tuple[int, re.Match[str] | None]] = {}

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        if pattern in self._last:
            searched_from, found = self._last[pattern]
            if searched_from <= start and (found is None or start <= found.start()):
                return found
        found = re.compile(pattern).search(self._text, start)
        self._last[pattern] = start, found
        return found

    def paragraph_end(self, start: int) -> int:
        blank = self.find(BLANK_LINE, start)
        return blank.start() if blank else len(self._text)

    def in_paragraph(self, pattern: str, start: int) -> re.Match[str] | None:
        """The next match, unless a blank line comes first."""
        found = self.find(pattern, start)
        return found if found and found.start() <= self.paragraph_end(start) else None
