"""The tables that other programs print, each known by its first line."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from klondike.core.cards import Card
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import Entry
from klondike.core.formats.free_text import read_digits_on
from klondike.core.formats.layout import entry_of
from klondike.core.formats.lines import Lines, uncommented
from klondike.core.formats.pysol import PYSOL_START, read_pysol
from klondike.core.formats.stated_rules import read_rule_cells
from klondike.core.formats.typed_cards import CARD, read_cards, words_of

_Reader = Callable[[str, Lines], Entry]

_PILE_NUMBER = re.compile(r"(?<!\w)(1[0-2]|[0-9]|Minimum Moves Needed) ?:", re.I)
_PILE_NAME = re.compile(r"\b(stock|waste|foundation ?[1-4]|tableau ?[1-7]|drawcount) ?:", re.I)
_DEAL_LINE = re.compile(r'"?deal: *(?=[0-9]{24})', re.I)
_DIAGRAM_TOP = re.compile(r"A\s+B\s+C\s+D\s+E")
_DIAGRAM_ROW = re.compile(rf"F\s+G\s+H\s+I\s+J\s+K\s+L|(?:\s*\+?{CARD.pattern}){{1,8}}", re.I)

# The results and the moves that Klondike-Solver, MinimalKlondike and sigoden/klondike print
# after a table.
SOLVER_OUTPUT = re.compile(
    r""" (?:Minimal\ solution\ in|\W{0,4}Solved\ in)\ [0-9]+\ moves.*
    | (?:Impossible|Unknown)\.\ Max\ cards.*
    | (?=.*\bDR[0-9])(?:(?:DR[0-9]+|NEW|[WFCDHS1-7][CDHS1-7](?:-[0-9]+)?)(?:\ |$))+
    | Moves:[@A-L\s]* | \(Deal\ Result:.* | Done\ [0-9:.]+
    | (?=.*:)(?:(?:[0-9]*D|R|[WTF][1-7]?:[TF][1-7](?:@[0-9]+)?)(?:\s+|$))+""",
    re.I | re.X,
)


def _read_numbered_piles(first: str, lines: Lines) -> Entry:
    """Klondike-Solver: 0 is the waste, 8 the stock, and then come the foundations.

    Each pile begins with its top card, and a face-down card follows a hyphen.
    """
    piles = _labelled_piles(_PILE_NUMBER, first, lines)
    waste, *columns, stock = (piles.get(str(pile), "") for pile in range(9))
    return entry_of(
        [_cards(column)[::-1] for column in columns],
        [column.count("-") for column in columns],
        _cards(stock),
        _cards(waste)[::-1],
        [card for pile in range(9, 13) for card in _cards(piles.get(str(pile), ""))],
    )


def _read_named_piles(first: str, lines: Lines) -> Entry:
    """sigoden/klondike: each pile ends with its top card, and face-up cards follow a bar."""
    piles = _labelled_piles(_PILE_NAME, first, lines)
    columns = [piles.get(f"tableau{column}", "") for column in range(1, 8)]
    entry = entry_of(
        [_cards(column) for column in columns],
        [len(_cards(column.partition("|")[0])) for column in columns],
        _cards(piles.get("stock", ""))[::-1],
        _cards(piles.get("waste", "")),
        [card for pile in range(1, 5) for card in _cards(piles.get(f"foundation{pile}", ""))],
    )
    return replace(entry, draw=read_rule_cells(piles.get("drawcount", ""), "").draw)


def _read_deal_line(first: str, lines: Lines) -> Entry:
    """MinimalKlondike: the digits, and then perhaps a diagram of the same cards."""
    entry = Entry(read_digits_on(_DEAL_LINE.sub("", first).strip('"'), lines))
    wanted = _DIAGRAM_TOP
    while (line := lines.next_filled()) is not None:
        if not wanted.fullmatch(uncommented(line)):
            lines.put_back(line)
            break
        wanted = _DIAGRAM_ROW
    return entry


_BOARDS: dict[re.Pattern[str], _Reader] = {
    PYSOL_START: read_pysol,
    re.compile(r'"?\s*0 ?:(?![0-9]{2})'): _read_numbered_piles,
    re.compile(r'"?(?:stock|waste|foundation ?[1-4]|tableau ?[1-7]) ?:', re.I): _read_named_piles,
    _DEAL_LINE: _read_deal_line,
}


def board_reader(line: str) -> _Reader | None:
    """The reader for the table that begins on this line, if one does."""
    return next((read for start, read in _BOARDS.items() if start.match(line)), None)


def _labelled_piles(label: re.Pattern[str], first: str, lines: Lines) -> dict[str, str]:
    """The text after each label, up to a line that has none or that begins the next table."""
    piles: dict[str, str] = {}
    line: str | None = first
    while line is not None:
        before, *parts = label.split(uncommented(line))
        names = [name.lower().replace(" ", "") for name in parts[::2]]
        if piles and (before.strip('" ') or not names or names[0] in piles):
            lines.put_back(line)
            break
        for name, text in zip(names, parts[1::2], strict=True):
            if name in piles:
                raise BadInput(f"The pile {quoted(name)} is given twice.")
            piles[name] = text.strip('" ')
        line = lines.next_filled()
    return piles


def _cards(text: str) -> list[Card]:
    return read_cards(words_of(text.replace("-", " ")))
