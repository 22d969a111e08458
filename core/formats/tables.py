"""Tables with a header row, such as the CSV that `vet` writes."""

import csv
import re
from collections.abc import Iterator

from msgspec import Struct

from klondike.core.errors import BadInput
from klondike.core.formats.fields import OUR_NAMES, check_unread, field_name
from klondike.core.formats.lines import Lines
from klondike.core.formats.stated_rules import mentions_rules

# The columns of `vet --csv`. Those after `passes` depend on its flags, and none of them is read.
_RESULT_COLUMNS = (
    *("deal", "draw", "verdict", "positions", "seconds", "moves", "deck", "label", "passes"),
    *("difficulty", "winrate", "fair", "par", "checked", "steps"),
)
_DELIMITERS = "\t;,| "
_LONGEST_HEADER = 2000
_CELL_COMMENT = re.compile(r"(?<=[^\s:.])(?<!deal) +#.*", re.I | re.S)
_RESULT_ROW = re.compile(r'[^,;\t]*([,;\t])"?[13]"?\1"?(?:winnable|unwinnable|unknown)\b', re.I)


class Header(Struct, frozen=True):
    delimiter: str
    names: tuple[str, ...]


def read_header(line: str) -> Header | None:
    """The header that a line is, if it has several columns and one of them holds deals."""
    if len(line) > _LONGEST_HEADER or not re.search("deal|deck|digits|cards", line, re.I):
        return None
    if re.match(r"deals\b", line, re.I) and mentions_rules(line):
        return None  # A title, such as `Deals, Draw 3`.
    for delimiter in _DELIMITERS:
        cells = line.split() if delimiter == " " else split_row(line, delimiter)
        names = tuple(map(field_name, cells))
        if not {"deal", "deck"}.intersection(names) or not any(names[1:]):
            continue
        # A sentence may have the word in it too, and a row has numbers.
        is_prose = delimiter == " " or line.lstrip('" ').startswith("# ")
        if (is_prose and not OUR_NAMES.issuperset(filter(None, names))) or any(
            name.isdigit() for name in names
        ):
            continue
        for name in ("deal", "deck", "draw", "passes"):
            if names.count(name) > 1:
                raise BadInput(f"Two columns are headed `{name}`: rename one.")
        check_unread(names)
        return Header(delimiter, names[1:] if cells[0] == "#" and delimiter == " " else names)
    return None


def implied_header(line: str) -> Header | None:
    """Our own columns, for results whose header a filter has dropped."""
    match = _RESULT_ROW.match(line)
    return Header(match[1], _RESULT_COLUMNS) if match else None


def is_marked_row(header: Header, line: str) -> bool:
    """Whether a line such as `#1,5` is a whole row whose name, not its deal, begins with `#`."""
    if not re.match(r'"?#\w', line) or header.names[0] in ("deal", "deck"):
        return False
    return len(split_row(line, header.delimiter)) == len(header.names)


def read_row(header: Header, line: str, lines: Lines) -> dict[str, str]:
    """A row's cells by their headings."""
    if header.delimiter != " ":
        cells = split_row(line, header.delimiter, lines)
    else:
        # In our own text, `steps` comes last and is many words.
        cells = line.split(maxsplit=len(header.names) - 1 if header.names[-1] == "steps" else -1)
    if any(
        cell.strip() and not cell.lstrip().startswith("#") for cell in cells[len(header.names) :]
    ):
        raise BadInput(
            f"The row has {len(cells)} cells, but the header has {len(header.names)}. "
            "A cell that holds the separator needs quotes."
        )
    fields = dict(zip(header.names, cells, strict=False))
    if "verdict" in header.names and "verdict" not in fields and len(cells) < len(header.names):
        raise BadInput("The row is cut short, and its deal may be too.")
    return {name: _CELL_COMMENT.sub("", cell) for name, cell in fields.items()}


def split_row(line: str, delimiter: str, lines: Lines | None = None) -> list[str]:
    """The cells of a row. One in quotes may run on over the lines that follow."""
    if '"' not in line:
        return line.split(delimiter)
    unclosed = False

    def row_lines() -> Iterator[str]:
        nonlocal unclosed
        yield line
        yield from (f"\n{more}" for more in lines or ())
        unclosed = True

    try:
        cells = next(csv.reader(row_lines(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"The row cannot be read: {error}.") from None
    if unclosed and lines:
        raise BadInput("A quote is opened and never closed.")
    return cells
