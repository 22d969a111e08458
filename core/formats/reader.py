"""Tell the formats apart, and read every deal in a text."""

import io
import re
from collections.abc import Iterable, Iterator

from klondike.core.deals import Deal
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import LONGEST_TEXT, Entry, only_entry
from klondike.core.formats.fields import NOTHING, check_unrounded
from klondike.core.formats.free_text import read_free_line, unheaded_table
from klondike.core.formats.lines import Lines, is_blank, uncommented
from klondike.core.formats.numbers import NAMED, is_plain_number
from klondike.core.formats.pysol import TALON, read_pysol
from klondike.core.formats.records import JSON_START, read_json
from klondike.core.formats.shuffles import SHUFFLES
from klondike.core.formats.solvitaire import TABLEAU
from klondike.core.formats.tables import (
    Header,
    implied_header,
    is_marked_row,
    read_header,
    read_row,
)
from klondike.core.formats.typed_cards import count_cards, words_of

_MOST_TITLES = 20
_MOST_COLUMNS = 8
# A number, a misspelt program's number or a digit string: damaged perhaps, but never a title.
_DEAL_LIKE = re.compile(
    rf"\W*[0-9]|\W*\w+:[0-9]+\W*$|.*?[0-9]{{24}}|\W*(?:{'|'.join(SHUFFLES)})(?::\S+|\W*[0-9]\S*)$",
    re.I,
)
_HEADING = re.compile(r'"?(?:deal(?:[ _]number)?|deck)"?', re.I)
_DIGIT = re.compile("[0-9]")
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
        if typed or not reader.lines.number:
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
        self._numbers_above: list[int] = []
        self._title: tuple[int, str] | None = None

    def entries(self) -> Iterator[tuple[int, Entry]]:
        found = False
        for line in self.lines:
            self.start = self.lines.number
            for entry in self._read(line):
                self._titles_left = 0
                yield self.start, entry
                found = True
            self.start = 0
        if self._title and not (found or self._header):
            self.start = self.lines.number = self._title[0]
            raise BadInput(f"{quoted(self._title[1])} is not a deal, and none follows it.")

    def _read(self, line: str) -> list[Entry]:
        if self._header is None and is_plain_number(line):
            return [Entry(int(line))]
        if JSON_START.match(line):
            return read_json(line, self.lines)
        # In a table, a row with the note `deck` must not pass for a new header.
        header = None if self._header and _DIGIT.search(line) else read_header(line)
        if header is not None:
            self._header = header
        if header is None and self._header and is_marked_row(self._header, line):
            raise BadInput(
                "This may be a row or a comment. Remove the # that begins it, or add a space after."
            )
        if header is not None or is_blank(line):
            return []
        self._header = self._header or implied_header(line)
        if self._header is not None:
            return [read_row(self._header, line, self.lines)]

        line = uncommented(line)
        if TALON.match(line):
            return [Entry(read_pysol(line, self.lines))]
        if (self._titles_left and _is_title(line)) or (
            _HEADING.fullmatch(line) and not self._typed
        ):
            # Under the heading `deal`, whatever stands was meant as one.
            self._titles_left = 0 if _HEADING.fullmatch(line) else self._titles_left - 1
            cells = line.split() if line.lower().startswith("deal ") else []
            self._title_cells = len(cells or re.split(r"[,;\t](?! )", line))
            self._title = (self.start, line)
            return []
        entries = read_free_line(line, self.lines)
        numbers = [entry.content for entry in entries if isinstance(entry.content, int)]
        if self._typed or not numbers:
            return entries
        if not re.search("deal", line, re.I):
            self._check_numbers(numbers)
        elif len(entries) == 1 and NAMED.fullmatch(line):
            return self._captioned(entries[0])
        return entries

    def _captioned(self, named: Entry) -> list[Entry]:
        """`Deal 7` on a line of its own is a caption if cards follow, and otherwise a deal."""
        line = self.lines.next_filled()
        if line is None:
            return [named]
        text = uncommented(line)
        is_layout = TALON.match(text) or text == "{" or TABLEAU in text
        if not (is_layout or count_cards(words_of(text)) or re.match("[0-9]{24}", text)):
            self.lines.put_back(line)
            return [named]
        self._titles_left = 0
        deck = named.deal().deck
        return [named if entry.content == deck else entry for entry in self._read(line)]

    def _check_numbers(self, numbers: list[int]) -> None:
        """Refuse rounded numbers, and rows that are a table's rather than lists of deals."""
        for number in numbers:
            check_unrounded(number)
        if not 1 < len(numbers) <= _MOST_COLUMNS:
            self._numbers_above = []
            return
        above, self._numbers_above = self._numbers_above, numbers
        if len(numbers) == self._title_cells or _are_table_rows(above, numbers):
            raise unheaded_table()


def _are_table_rows(above: list[int], below: list[int]) -> bool:
    """Whether a column counts the rows, never changes, or (after the first) holds modes."""
    if len(above) != len(below):
        return False
    columns = list(zip(above, below, strict=True))
    return any(b - a in (0, 1) for a, b in columns) or (3, 1) in columns or (1, 3) in columns[1:]


def _is_title(line: str) -> bool:
    if _DEAL_LIKE.match(line) or NAMED.match(line.lstrip("\"'")):
        return False
    if line.startswith("#") or line.strip('"').lower() in (*NOTHING, "inf"):
        return False
    words = words_of(line)
    cards = count_cards(words)
    if cards >= min(4, len(words)) > 0:
        return False
    return bool(_WORD.search(line)) or not (cards or _DIGIT.search(line))
