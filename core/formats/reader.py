"""Tell the formats apart, and read every deal in a text."""

import io
import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from klondike.core.deals import Deal
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.boards import SOLVER_OUTPUT, board_reader
from klondike.core.formats.entry import LONGEST_TEXT, Entry, only_entry
from klondike.core.formats.fields import check_unrounded, read_fields
from klondike.core.formats.free_text import read_free_line, unheaded_table
from klondike.core.formats.lines import Lines, is_blank, plain, split_comment, uncommented
from klondike.core.formats.numbers import NAMED, is_plain_number
from klondike.core.formats.records import JSON_START, read_json
from klondike.core.formats.solvitaire import TABLEAU
from klondike.core.formats.spellings import respelt
from klondike.core.formats.stated_rules import is_only_rules
from klondike.core.formats.tables import (
    Header,
    implied_header,
    is_marked_row,
    read_header,
    read_row,
)
from klondike.core.formats.titles import Titles, is_title
from klondike.core.formats.typed_cards import count_cards, words_of
from klondike.core.formats.unread import NUMBER_START, Unread

_MOST_TITLES = 20
_MOST_COLUMNS = 8
_HEADING = re.compile(r'"?(?:deal(?:[ _]number)?|deck)"?', re.I)
_DIGIT = re.compile("[0-9]")


def read_deal(text: str) -> Deal:
    """The one deal in a text, in any format."""
    return read_entry(text).deal()


def read_entry(text: str, say: Callable[[str], None] | None = None) -> Entry:
    """The one deal or mid-game position in a text."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"A deal may be at most {LONGEST_TEXT:,} characters long.")
    lines = io.StringIO(text, newline=None).readlines()
    if typed := len(lines) == 1:
        # Nobody types a comment alone, so `# 42` and `#42 draw 3` are deals here.
        lines = [re.sub(r"^\s*#\s*(?=[0-9])", "deal ", respelt(plain(lines[0])))]
    return only_entry(entry for _, entry in read_entries(lines, say, typed))


def read_entries(
    lines: Iterable[str], say: Callable[[str], None] | None = None, typed: bool = False
) -> Iterator[tuple[int, Entry]]:
    """Each deal with the line on which it begins. Some faults only show after the last one.

    `say` is told, in a sentence, of whatever is skipped. `typed` is for a single line that a
    person gave, which has no title and needs no line number.
    """
    reader = _Reader(Lines(lines), say or (lambda _: None), typed)
    try:
        yield from reader.entries()
    except BadInput as error:
        if typed or not reader.lines.number:
            raise
        first, last = reader.start or reader.lines.number, reader.lines.number
        place = f"Line {first}" if first >= last else f"Line {first} to line {last}"
        raise BadInput(f"{place}: {error}") from None


class _Reader:
    def __init__(self, lines: Lines, say: Callable[[str], None], typed: bool) -> None:
        self.lines = lines
        self.start = 0
        self._typed = typed
        self._titles = Titles()
        self._unread = Unread(lambda note: say(f"Line {self.start}: {note}"), self._titles)
        self._titles_left = 0 if typed else _MOST_TITLES
        self._header: Header | None = None
        self._header_line = ""
        self._title_cells = 0
        self._numbers_above: list[int] = []
        self._found = False
        # The last title, while no deal has followed it.
        self._title: tuple[int, str] | None = None
        # A line such as `Deal 7`, while only lines of rules have followed it.
        self._name_above_rules: str | None = None

    def entries(self) -> Iterator[tuple[int, Entry]]:
        for line in self.lines:
            self.start = self.lines.number
            self._check_caption(line)
            for entry in self._read(line):
                self._titles_left, self._title, self._found = 0, None, True
                yield self.start, self._titles.over(entry)
            self.start = 0
        if self._title and (self._found or not self._header):
            self.start = self.lines.number = self._title[0]
            raise BadInput(f"{quoted(self._title[1])} is not a deal, and none follows it.")
        self.start = self.lines.number = 1
        self._unread.check_modes()

    def _read(self, line: str) -> list[Entry]:
        if self._header is None and is_plain_number(line):
            self._titles.check_number()
            return [Entry(int(line))]
        if JSON_START.match(line):
            return read_json(line, self.lines, self._unread)
        if self._take_header(line):
            return []
        comment = split_comment(line)[1] if "#" in line else ""
        if comment:
            self._unread.comment(comment)
        if is_blank(line):
            return []
        text = uncommented(line)
        if not (self._header and "draw" in self._header.names) and is_only_rules(text):
            self._take_title(text)
            return []
        self._header = self._header or implied_header(line)
        if self._header is None:
            return self._read_free(text, comment)
        fields = read_row(self._header, line, self.lines)
        entry = read_fields(fields)
        self._unread.watch("column", fields, entry)
        return [entry]

    def _take_header(self, line: str) -> bool:
        if self._header and line == self._header_line:
            return True
        # In a table, a row with the note `deck` must not pass for a new header.
        if header := None if self._header and _DIGIT.search(line) else read_header(line):
            self._header, self._header_line = header, line
        elif self._header and is_marked_row(self._header, line):
            raise BadInput(
                "This may be a row or a comment. Remove the # that begins it, or add a space after."
            )
        return header is not None

    def _take_title(self, text: str) -> None:
        self._title = (self.start, text)
        rules = self._titles.add(self.start, text)
        if not is_only_rules(text):
            self._unread.title(text, rules)

    def _read_free(self, text: str, comment: str) -> list[Entry]:
        """A line that is in no table."""
        if read_board := board_reader(text):
            return [read_board(text, self.lines)]
        if self._found and SOLVER_OUTPUT.fullmatch(text):
            self._unread.solver_output(text)
            return []
        if _HEADING.fullmatch(text) and not self._typed:
            # Under the heading `deal`, whatever stands was meant as one.
            self._titles_left, self._title_cells = 0, 1
            self._title = None if self._found else (self.start, text)
            return []
        if self._titles_left and is_title(text):
            if NUMBER_START.match(comment):
                is_title(f"{text} {comment}")  # It refuses `Game #501` as it does `Game 501`.
            self._titles_left -= 1
            cells = text.split() if text.lower().startswith("deal ") else []
            self._title_cells = len(cells or re.split(r"[,;\t](?! )", text))
            self._take_title(text)
            return []
        entries = read_free_line(text, self.lines)
        numbers = [entry.content for entry in entries if isinstance(entry.content, int)]
        if self._typed or not numbers:
            return entries
        if (label := entries[0].label) and "deal" not in text.lower():
            self._unread.bare_number(numbers[0], label)
        if not re.search("deal|draw", text, re.I):
            self._titles.check_number()
            self._check_numbers(numbers)
        elif len(entries) == 1 and NAMED.match(text) and not count_cards(words_of(text)):
            return self._captioned(text, entries[0])
        return entries

    def _captioned(self, caption: str, named: Entry) -> list[Entry]:
        """`Deal 7` on a line of its own is a caption if cards follow, and otherwise a deal."""
        line = self.lines.next_filled()
        if line is None:
            return [named]
        if not _begins_cards(line):
            self.lines.put_back(line)
            self._name_above_rules = caption if is_only_rules(uncommented(line)) else None
            return [named]
        self._titles_left = 0
        entries = self._read(line)
        if entries and entries[0].content == named.deal().deck:
            entries[0] = replace(entries[0], content=named.content, label=named.label)
        else:
            self._unread.caption(caption)
        if entries and not entries[0].draw:
            entries[0] = replace(entries[0], draw=named.draw, passes=named.passes)
        return entries

    def _check_caption(self, line: str) -> None:
        if not self._name_above_rules or is_blank(line) or is_only_rules(uncommented(line)):
            return
        name, self._name_above_rules = self._name_above_rules, None
        if _begins_cards(line):
            raise BadInput(
                f"{quoted(name)} may be a deal, or the caption of these cards. For a caption, "
                "put the rules on its line; for a deal, write its number alone."
            )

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


def _begins_cards(line: str) -> bool:
    text = uncommented(line)
    is_layout = board_reader(text) or text == "{" or TABLEAU in text
    return bool(is_layout or count_cards(words_of(text)) or re.match("[0-9]{24}", text))


def _are_table_rows(above: list[int], below: list[int]) -> bool:
    """Whether a column counts the rows, never changes, or (after the first) holds modes."""
    if len(above) != len(below):
        return False
    columns = list(zip(above, below, strict=True))
    return any(b - a in (0, 1) for a, b in columns) or (3, 1) in columns or (1, 3) in columns[1:]
