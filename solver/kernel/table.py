"""The table of decided positions: exact keys, open addressing, nothing ever overwritten.

A row is a key and a note. The note holds the game, whether the position is known to be won, and
the reach for which it is known to be lost.
"""

from klondike.solver.kernel.cards import ACES
from klondike.solver.kernel.compiling import compiled, internal
from klondike.solver.kernel.model import NO_TALON_CARD, Words

KEY, NOTE = 0, 1
ROW_BYTES = 16
WON = NO_TALON_CARD << 1

_GAME_SHIFT = 32
_SPREAD = 0x2545F4914F6CDD1D


@internal
def key_of(home: int, up: int) -> int:
    """In each lane, the lowest bit gives the foundation's height; the rest, the cards at home."""
    return home << 1 | (up + ACES)


@internal
def find_row(table: Words, key: int, game: int) -> int:
    """The position's row, or the empty row where it belongs."""
    mixed = (key + game) * _SPREAD
    mixed = (mixed ^ (mixed >> 32)) * _SPREAD
    last = len(table) - 1
    row = (mixed >> 32) & last
    while table[row, KEY] and (table[row, KEY] != key or table[row, NOTE] >> _GAME_SHIFT != game):
        row = (row + 1) & last
    return row


@internal
def add_note(table: Words, key: int, game: int, note: int) -> None:
    row = find_row(table, key, game)
    table[row, KEY] = key
    table[row, NOTE] |= note | game << _GAME_SHIFT


@compiled
def copy_rows(table: Words, larger: Words) -> None:
    for row in range(len(table)):
        if table[row, KEY]:
            add_note(larger, table[row, KEY], table[row, NOTE] >> _GAME_SHIFT, table[row, NOTE])
