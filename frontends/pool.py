"""The player's pool: the deals that ship with the package, and those vetted in a library."""

from klondike.core.deals import checked_mode, numbered_deal
from klondike.core.errors import BadInput, quoted
from klondike.core.position import opening_position
from klondike.solver.pool import VettedDeal, shipped_deals
from klondike.store.database import Database
from klondike.store.verdicts import save_rating, saved_line, winnable_deals


def vetted_deal(db: Database, draw: int, number: int) -> VettedDeal | None:
    """A deal of the pool with its winning line, or None if it is not known to be winnable."""
    if shipped := shipped_deals(draw).get(number):
        return shipped
    saved = saved_line(db, draw, number)
    return VettedDeal(number, draw, *saved) if saved else None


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

    from klondike.solver.difficulty import difficulty_of
    from klondike.solver.shorten import shorten

    opening = opening_position(numbered_deal(number).deck, draw)
    save_rating(db, draw, number, shorten(opening, vetted.moves), difficulty_of(opening))
    return vetted_deal(db, draw, number)


def _check_difficulty(difficulty: str) -> None:
    from klondike.solver.difficulty import DIFFICULTIES

    if difficulty not in DIFFICULTIES:
        raise BadInput(f"A difficulty is {', '.join(DIFFICULTIES)}, not {quoted(difficulty)}.")
