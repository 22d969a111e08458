"""Tell the formats apart, and read every deal in a text."""

import io
import re
from collections.abc import Iterable, Iterator

from klondike.core.deals import MODES, Deal
from klondike.core.errors import BadInput
from klondike.core.formats.entry import LONGEST_TEXT, Entry, only_entry
from klondike.core.formats.fields import check_unrounded
from klondike.core.formats.free_text import read_free_line
from klondike.core.formats.lines import Lines, is_blank, uncommented
from klondike.core.formats.numbers import NAMED, looks_rounded
from klondike.core.formats.pysol import TALON, read_pysol
from klondike.core.formats.records import JSON_START, read_json
from klondike.core.formats.tables import Header, implied_header, read_header, read_row
from klondike.core.formats.typed_cards import count_cards, words_of

_MOST_TITLES = 20
_MOST_COLUMNS = 8
# A number, a misspelt program's number or a digit string: damaged perhaps, but never a title.
_DEAL_LIKE = re.compile(r"\W*[0-9]|\W*\w+:[0-9]+\W*$|.*?[0-9]{24}")
_WORD = re.compile(r"[^\W\d]{3}")


def read_deal(text: str) -> Deal:
    """The one deal in a text, in any format."""
    return read_entry(text).deal()


def read_entry(text: str) -> Entry:
    """The one deal or mid-game position in a text."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"A deal may be at most {LONGEST_TEXT:,} characters long.")
    lines = io.StringIO(text, newline=None).readlines()
    return only_entry(entry for _, entry in read_entries(lines, typed=len(lines) == 1))


def read_entries(lines: Iterable[str], typed: bool = False) -> Iterator[tuple[int, Entry]]:
    """Each deal with the line on which it begins. Some faults only show after the last one.

    `typed` is for a single line that a person gave, which has no title and needs no line number.
    """
    reader = _Reader(Lines(lines), typed)
    try:
        yield from reader.entries()
    except BadInput as error:
        if typed:
            raise
        first, last = reader.start or reader.lines.number, reader.lines.number
        place = f"Line {first}" if first >= last else f"Line {first} to line {last}"
        raise BadInput(f"{place}: {error}") from None


class _Reader:
    def __init__(self, lines: Lines, typed: bool) -> None:
        self.lines = lines
        self.start = 0
        self._typed = typed
        self._titles_left = 0 if typed else _MOST_TITLES
        self._header: Header | None = None
        self._title_cells = 0
        self._number_rows: list[list[int]] = []

    def entries(self) -> Iterator[tuple[int, Entry]]:
        for line in self.lines:
            self.start = self.lines.number
            for entry in self._read(line):
                self._titles_left = 0
                yield self.start, entry
            self.start = 0

    def _read(self, line: str) -> list[Entry]:
        if JSON_START.match(line):
            return read_json(line, self.lines)
        header = read_header(line) if not line[:1].isdigit() else None
        if header is not None:
            self._header = header
        if header is not None or is_blank(line):
            return []
        self._header = self._header or implied_header(line)
        if self._header is not None:
            return [read_row(self._header, line, self.lines)]

        line = uncommented(line)
        if TALON.match(line):
            return [Entry(read_pysol(line, self.lines))]
        if self._titles_left and _is_title(line):
            self._titles_left -= 1
            self._title_cells = len(re.split(r"[,;\t]", line))
            return []
        entries = read_free_line(line, self.lines)
        numbers = [entry.content for entry in entries if isinstance(entry.content, int)]
        if self._typed or not numbers:
            return entries
        if not re.search("deal", line, re.I):
            self._check_numbers(numbers)
        elif len(entries) == 1 and NAMED.fullmatch(line.rstrip(":")):
            return self._captioned(entries[0])
        return entries

    def _captioned(self, named: Entry) -> list[Entry]:
        """`Deal 7` on a line of its own is a caption if cards follow, and otherwise a deal."""
        line = self.lines.next_filled()
        if line is None:
            return [named]
        text = uncommented(line)
        if not (TALON.match(text) or count_cards(words_of(text)) or re.match("[0-9]{24}", text)):
            self.lines.put_back(line)
            return [named]
        self._titles_left = 0
        return [
            named if entry.deal().deck == named.deal().deck else entry for entry in self._read(line)
        ]

    def _check_numbers(self, numbers: list[int]) -> None:
        """Refuse rounded numbers, and rows that are a table's rather than lists of deals."""
        for number in filter(looks_rounded, numbers):
            check_unrounded(number)
        if not 1 < len(numbers) <= _MOST_COLUMNS:
            self._number_rows = []
            return
        rows = self._number_rows = [*self._number_rows[-1:], numbers]
        in_step = len(rows) == 2 and len(rows[0]) == len(numbers)
        if len(numbers) == self._title_cells or (
            in_step
            and any(
                b - a in (0, 1) or ({a, b} <= set(MODES) and n)
                for n, (a, b) in enumerate(zip(*rows, strict=True))
            )
        ):
            raise BadInput(
                "This looks like a table, and it is not clear which column holds the deals: "
                "head that column `deal`, or write one deal a line."
            )


def _is_title(line: str) -> bool:
    if _DEAL_LIKE.match(line) or NAMED.match(line.lstrip("\"'")):
        return False
    words = words_of(line)
    cards = count_cards(words)
    if cards >= min(4, len(words)) > 0:
        return False
    return bool(_WORD.search(line)) or not (cards or re.search("[0-9]", line))
