"""The player's pool: the deals that ship with the package, and those vetted in a library."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from klondike.core.deals import checked_mode, numbered_deal
from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules
from klondike.core.position import Position, opening_position
from klondike.solver.lines.tidy import tidy
from klondike.solver.pools.shipped import VettedDeal, fair_deals, shipped_deals
from klondike.store.database import Database
from klondike.store.verdicts import save_rating, saved_line, winnable_deals

_DEALS_A_READ = 200


def vetted_deal(db: Database, rules: Rules | int, number: int) -> VettedDeal | None:
    """A deal of the pool with a line fit for hints, or None if it is not known to be winnable."""
    vetted = _as_stored(db, rules, number)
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


def pool_numbers(
    db: Database, rules: Rules | int, difficulty: str | None = None, *, fair: bool = False
) -> list[int]:
    """The pool's deal numbers in rising order. A difficulty leaves out deals not yet rated."""
    rules = _rules(rules)
    shipped = fair_deals(rules) if fair else shipped_deals(rules)
    numbers = list(shipped)
    if difficulty is not None:
        _check_difficulty(difficulty)
        numbers = [number for number in numbers if shipped[number].difficulty == difficulty]
    if fair or rules.passes:
        return numbers
    own = set(winnable_deals(db, rules.draw, difficulty)).difference(shipped)
    return sorted([*numbers, *own])


def rated_deal(db: Database, rules: Rules | int, number: int) -> VettedDeal | None:
    """A deal of the pool with its par and difficulty. Working them out takes seconds, once."""
    vetted = vetted_deal(db, rules, number)
    if vetted is None or vetted.par is not None:
        return vetted

    from klondike.solver.lines.shorten import shorten
    from klondike.solver.pools.difficulty import difficulty_of

    opening = _opening(vetted)
    save_rating(db, vetted.draw, number, shorten(opening, vetted.moves), difficulty_of(opening))
    return vetted_deal(db, rules, number)


def _rules(rules: Rules | int) -> Rules:
    return rules if isinstance(rules, Rules) else Rules(checked_mode(rules))


def _as_stored(db: Database, rules: Rules | int, number: int) -> VettedDeal | None:
    rules = _rules(rules)
    if shipped := shipped_deals(rules).get(number):
        return shipped
    saved = None if rules.passes else saved_line(db, rules.draw, number)
    return VettedDeal(number, rules.draw, *saved) if saved else None


def _opening(vetted: VettedDeal) -> Position:
    return opening_position(numbered_deal(vetted.deal).deck, Rules(vetted.draw))


def _check_difficulty(difficulty: str) -> None:
    from klondike.solver.pools.difficulty import DIFFICULTIES

    if difficulty not in DIFFICULTIES:
        raise BadInput(f"A difficulty is {', '.join(DIFFICULTIES)}, not {quoted(difficulty)}.")
