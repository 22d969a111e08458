"""Whatever a user gives as a deal: a number, cards, text in any format, or a file."""

import codecs
import io
import operator
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

from klondike.core.cards import parse_card
from klondike.core.deals import Deal, checked_deck, numbered_deal
from klondike.core.errors import BadInput, printable
from klondike.core.formats.entry import LONGEST_TEXT, Entry, only_entry
from klondike.core.formats.layout import dealt_deck
from klondike.core.formats.reader import read_entries, read_entry
from klondike.core.position import Position

DealLike: TypeAlias = int | str | os.PathLike[str] | Sequence[str] | Deal

LARGEST_FILE = 2**31
STANDARD_INPUT = "-"

_PATH_LIKE = re.compile(r"[^{\[\n]*(?:[/\\][^\n]*|\.[A-Za-z]\w{1,4})")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or an archive",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "compressed",
    b"SQLite format": "a database",
}
# UTF-32's marks come first: the little-endian one begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def resolve_deal(deal: DealLike) -> Deal:
    """The deal that a number, a list of cards, a text or a file stands for."""
    return resolve_entry(deal).deal()


def resolve_entry(deal: object) -> Entry:
    """The same, keeping a mid-game position and any mode that a file gives."""
    if isinstance(deal, str | os.PathLike):
        if not names_file(deal):
            return read_entry(str(deal))
        with file_entries(deal, LONGEST_TEXT) as entries:
            return only_entry(entry for _, entry in entries)
    if isinstance(deal, Position):
        return Entry(dealt_deck(deal), None, deal.draw, deal.passes, deal)
    if isinstance(deal, Deal):
        return Entry(checked_deck(deal.deck) if deal.number is None else deal.number)
    if isinstance(deal, Iterable) and not isinstance(deal, bytes):
        return Entry(checked_deck(parse_card(str(card)) for card in deal))
    return Entry(checked_number(deal))


def checked_number(number: Any) -> int:
    """A deal number from Python, where it may be one of NumPy's integers."""
    if isinstance(number, SupportsIndex) and not isinstance(number, bool):
        number = operator.index(number)
    numbered_deal(number)
    return int(number)


def names_file(deal: str | os.PathLike[str]) -> bool:
    """Digits are always a number, even beside a file of that name."""
    if not isinstance(deal, str) or deal == STANDARD_INPUT:
        return True
    # Unlike Path.exists, this takes any text without raising.
    exists = os.path.exists(deal)  # noqa: PTH110
    looks_like_path = len(deal) < 1000 and "#" not in deal and _PATH_LIKE.fullmatch(deal)
    return not deal.isdecimal() and bool(exists or looks_like_path)


@contextmanager
def file_entries(
    path: str | os.PathLike[str],
    largest: int = LARGEST_FILE,
    *,
    say: Callable[[str], None] | None = None,
) -> Iterator[Iterator[tuple[int, Entry]]]:
    """A file's deals with their line numbers. A fault raised in the block names the file."""
    is_input = path == STANDARD_INPUT
    name = "Standard input" if is_input else printable(os.fspath(path))
    try:
        file = open(0, "rb", closefd=False) if is_input else Path(path).expanduser().open("rb")  # noqa: SIM115
    except FileNotFoundError:
        raise BadInput(f"There is no file {name}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{name} cannot be read: {cause}.") from None
    with file:
        try:
            yield read_entries(_text_lines(file, largest))
        except BadInput as error:
            message = str(error)
            if message.startswith("Line "):
                raise BadInput(f"{name}, l{message[1:]}") from None
            raise BadInput(f"{name}: {message}") from None


def _text_lines(file: io.BufferedReader, largest: int) -> Iterator[str]:
    size = os.fstat(file.fileno()).st_size
    # A byte that is not UTF-8 is harmless in a title or a comment, and is refused in a deal.
    with io.TextIOWrapper(file, _encoding(file.peek(64)[:64]), errors="replace") as text:
        # A pipe has no size until it has been read.
        read = 0
        while max(size, read) <= largest:
            line = text.readline(LONGEST_TEXT + 1)
            if not line:
                return
            read += len(line)
            yield line
    raise BadInput(f"The file is too large: the limit is {largest // 2**20:,} MB.")


def _encoding(start: bytes) -> str:
    for magic, kind in _NOT_TEXT.items():
        if start.startswith(magic):
            raise BadInput(f"The file is {kind}: save the deals as CSV or plain text.")
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
