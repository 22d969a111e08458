"""The vetted deals that ship with the package, and the daily deal."""

import datetime
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from msgspec import Struct

from klondike.core.deals import checked_mode
from klondike.core.moves import MOVES, Move

_FIRST_DAY = datetime.date(2026, 1, 1)


class VettedDeal(Struct, frozen=True):
    """A winnable deal and a line that wins it. `par` and `difficulty` are None until rated."""

    deal: int
    draw: int
    moves: list[Move]
    par: int | None
    difficulty: str | None


def shipped_deals(draw: int) -> Mapping[int, VettedDeal]:
    """The shipped pool of a mode, by deal number in rising order."""
    return _pool(checked_mode(draw))


def daily_deal(draw: int, day: datetime.date) -> int:
    """The deal of a UTC date. The list behind it is frozen, and starts again when it runs out."""
    rows = _rows("daily.tsv")
    draw1, draw3 = rows[(day.toordinal() - _FIRST_DAY.toordinal()) % len(rows)]
    return int(draw1 if checked_mode(draw) == 1 else draw3)


@cache
def _pool(draw: int) -> Mapping[int, VettedDeal]:
    deals = {}
    for deal, difficulty, line in _rows(f"draw{draw}.tsv"):
        moves = [MOVES[word] for word in line.split()]
        deals[int(deal)] = VettedDeal(int(deal), draw, moves, len(moves), difficulty)
    return MappingProxyType(deals)


def _rows(name: str) -> list[list[str]]:
    text = files("klondike.solver.pools").joinpath(name).read_text(encoding="ascii")
    return [row.split("\t") for row in text.splitlines()[1:]]
