"""What is known about each position met so far. Keys are exact, and no row is ever replaced.

A row is a key and a note. From its lowest bit up, the note holds the reach for which the position
is proved lost, whether it is known to be won, its game, and the effort spent on it in vain.
"""

from klondike.solver.jit.cards import ACES
from klondike.solver.jit.compiling import compiled, internal
from klondike.solver.search.model import NO_TALON_CARD, TALON_SIZE, Words

WON = NO_TALON_CARD << 1
HASH_BITS = 32

_KEY, _NOTE = 0, 1
_GAME_SHIFT = TALON_SIZE + 2
_EFFORT_SHIFT = 32
_LOW_HALF = (1 << 32) - 1
_GAME_FIELD = _LOW_HALF >> _GAME_SHIFT << _GAME_SHIFT
_MOST_EFFORT = _LOW_HALF >> 1
_ODD_MULTIPLIER = 0x2545F4914F6CDD1D


@internal
def scramble(word: int) -> int:
    """A hash of HASH_BITS bits."""
    word *= _ODD_MULTIPLIER
    return (word ^ word >> 32) * _ODD_MULTIPLIER >> 32 & _LOW_HALF


@internal
def key_of(home: int, up: int) -> int:
    """In each lane, the lowest bit gives the foundation's height; the rest, the cards at home."""
    return home << 1 | (up + ACES)


@internal
def read_note(table: Words, key: int, game: int) -> int:
    return int(table[_find_row(table, key, game), _NOTE])


@internal
def effort_in(note: int) -> int:
    return note >> _EFFORT_SHIFT


@internal
def add_note(table: Words, key: int, game: int, facts: int, effort: int) -> None:
    """Add a lost reach or WON to what is known of a position, and set its effort."""
    row = _find_row(table, key, game)
    known = table[row, _NOTE] & _LOW_HALF | facts | game << _GAME_SHIFT
    table[row, _KEY] = key
    table[row, _NOTE] = known | min(effort, _MOST_EFFORT) << _EFFORT_SHIFT


@compiled
def copy_rows(table: Words, larger: Words) -> None:
    for old in range(len(table)):
        key, note = table[old, _KEY], table[old, _NOTE]
        if key:
            row = _find_row(larger, key, (note & _GAME_FIELD) >> _GAME_SHIFT)
            larger[row, _KEY], larger[row, _NOTE] = key, note


@internal
def _find_row(table: Words, key: int, game: int) -> int:
    """The position's row, or the empty row where it belongs. The table is never full."""
    row = scramble(key + game) * len(table) >> HASH_BITS
    while table[row, _KEY] and not (
        table[row, _KEY] == key and table[row, _NOTE] & _GAME_FIELD == game << _GAME_SHIFT
    ):
        row = row + 1 if row + 1 < len(table) else 0
    return row
