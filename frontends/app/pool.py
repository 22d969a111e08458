"""The player's pool: the deals that ship with the package, and those vetted in a library."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from klondike.core.deals import checked_mode, numbered_deal
from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules
from klondike.core.position import Position, opening_position
from klondike.solver.lines.tidy import tidy
from klondike.solver.pools.shipped import VettedDeal, shipped_deals
from klondike.store.database import Database
from klondike.store.verdicts import save_rating, saved_line, winnable_deals

_DEALS_A_READ = 200


def vetted_deal(db: Database, draw: int, number: int) -> VettedDeal | None:
    """A deal of the pool with a line fit for hints, or None if it is not known to be winnable."""
    vetted = _as_stored(db, draw, number)
    if vetted is None or vetted.par is not None:
        return vetted
    # Vetting saves the solver's own line: tidying each one would take longer than finding it.
    return structs.replace(vetted, moves=tidy(_opening(vetted), vetted.moves))


def stored_deals(db: Database, draw: int, numbers: Sequence[int]) -> Iterator[VettedDeal]:
    """Many deals of the pool, with their lines as they are stored."""
    for start in range(0, len(numbers), _DEALS_A_READ):
        with db.reading():
            deals = [_as_stored(db, draw, n) for n in numbers[start : start + _DEALS_A_READ]]
        yield from filter(None, deals)


def pool_numbers(db: Database, draw: int, difficulty: str | None = None) -> list[int]:
    """The pool's deal numbers in rising order. A difficulty leaves out deals not yet rated."""
    shipped = shipped_deals(checked_mode(draw))
    numbers = list(shipped)
    if difficulty is not None:
        _check_difficulty(difficulty)
        numbers = [number for number in numbers if shipped[number].difficulty == difficulty]
    own = set(winnable_deals(db, draw, difficulty)).difference(shipped)
    return sorted([*numbers, *own])


def rated_deal(db: Database, draw: int, number: int) -> VettedDeal | None:
    """A deal of the pool with its par and difficulty. Working them out takes seconds, once."""
    vetted = vetted_deal(db, draw, number)
    if vetted is None or vetted.par is not None:
        return vetted

    from klondike.solver.lines.shorten import shorten
    from klondike.solver.pools.difficulty import difficulty_of

    opening = _opening(vetted)
    save_rating(db, draw, number, shorten(opening, vetted.moves), difficulty_of(opening))
    return vetted_deal(db, draw, number)


def _as_stored(db: Database, draw: int, number: int) -> VettedDeal | None:
    if shipped := shipped_deals(draw).get(number):
        return shipped
    saved = saved_line(db, draw, number)
    return VettedDeal(number, draw, *saved) if saved else None


def _opening(vetted: VettedDeal) -> Position:
    return opening_position(numbered_deal(vetted.deal).deck, Rules(vetted.draw))


def _check_difficulty(difficulty: str) -> None:
    from klondike.solver.pools.difficulty import DIFFICULTIES

    if difficulty not in DIFFICULTIES:
        raise BadInput(f"A difficulty is {', '.join(DIFFICULTIES)}, not {quoted(difficulty)}.")
