"""PySol's text: the stock, then a line for each column."""

import re
from itertools import accumulate

from klondike.core.cards import CARDS, Card
from klondike.core.deals import Deck, checked_deck
from klondike.core.errors import BadInput
from klondike.core.formats.entry import Entry
from klondike.core.formats.layout import COLUMN_SIZES, STOCK_SIZE, deck_of
from klondike.core.formats.lines import Lines, uncommented
from klondike.core.formats.typed_cards import read_cards, words_of
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position

PYSOL_START = re.compile(r"""["']?(?:talon|foundations)\s*:""", re.I)

# All that is not a card. Klondike-Solver adds arrows round the stock, and a colon to each column.
_MARKS = re.compile(r"talon\s*:|foundations:(?:\W*[cdhs]-0)*|==>|<==|:", re.I)
_COLUMN_ENDS = list(accumulate(COLUMN_SIZES, initial=STOCK_SIZE))


def read_pysol(first: str, lines: Lines) -> Entry:
    """Read a layout from its first line on. A text box may have joined its lines into one."""
    cards: list[Card] = []
    face_down: list[int] = []
    line: str | None = first
    while line is not None:
        start, line = len(cards), _MARKS.sub(" ", line)
        if re.search(r"\b[cdhs]-\w", line, re.I):
            raise BadInput("This is not a fresh deal: there are cards on its foundations.")
        for word in words_of(line.replace("<", " <").replace(">", "> ")):
            if word.startswith("<"):
                face_down.append(len(cards))
            cards += read_cards([word.strip("<>")])
        _check_pile(start, len(cards), is_column="<" in line)
        if len(cards) >= len(CARDS):
            break
        line = lines.next_filled()
        line = None if line is None else uncommented(line)

    checked_deck(cards)
    covered = [place for place in range(STOCK_SIZE, len(CARDS)) if place + 1 not in _COLUMN_ENDS]
    if face_down and face_down != covered:
        raise BadInput(
            "This is not a fresh deal: in each column, all cards but the last are face down, "
            "in angle brackets."
        )
    columns = [cards[end - size : end] for size, end in enumerate(_COLUMN_ENDS) if size]
    return Entry(deck_of(columns, cards[:STOCK_SIZE]))


def _check_pile(start: int, end: int, is_column: bool) -> None:
    """A line holds part of the stock, one whole column, or the whole deal."""
    if start == end or (start == 0 and end > STOCK_SIZE + 4):
        return
    column = _COLUMN_ENDS.index(start) + 1 if start in _COLUMN_ENDS else 0
    if end - start == column or (end <= STOCK_SIZE and not is_column):
        return
    fault = f"the talon must hold {STOCK_SIZE} cards, and the next line the one card of column 1"
    if column > 1:
        fault = f"column {column} holds {end - start} cards, not {column}"
    raise BadInput(f"The deck is damaged: {fault}. This form is read only as a fresh deal.")


def write_pysol(deck: Deck) -> str:
    opening = opening_position(deck, Rules(1))
    columns = (
        " ".join([*(f"<{card}>" for card in column[:-1]), column[-1]]) for column in opening.columns
    )
    return "\n".join([f"Talon: {' '.join(opening.stock)}", *columns])
