"""Solving one deal or position, however it was given."""

from collections.abc import Iterable

from msgspec import structs

from klondike.core.counts import checked_count
from klondike.core.deals import checked_mode
from klondike.core.formats.letters import is_lettered, read_letters
from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.core.position import Position, opening_position
from klondike.core.rules import replay
from klondike.frontends.app.deal_input import DealLike, resolve_entry
from klondike.solver.lines.tidy import tidy
from klondike.solver.solution import SOLVE_BUDGET, Solution


def solve(
    deal: DealLike | Position,
    draw: int | None = None,
    *,
    after: str | Iterable[str] | None = None,
    budget: int = SOLVE_BUDGET,
    shorten: bool = False,
) -> Solution:
    """Decide whether a deal can be won by a player who sees every card.

    `deal` is a number, cards, a file or text in any known format, or a position. `draw` is 1
    unless the deal comes with a mode. `after` is a line to play first, and `budget` the most
    positions to search. `shorten` spends seconds on making the winning line short.
    """
    return solve_from(starting_position(deal, draw, after), budget, shorten)


def starting_position(
    deal: DealLike | Position, draw: int | None, after: str | Iterable[str] | None
) -> Position:
    """The position to solve. `after` may be in our notation or in MinimalKlondike's letters."""
    if isinstance(deal, Position):
        position = deal
    else:
        entry = resolve_entry(deal)
        position = entry.position or opening_position(entry.deal().deck, Rules(entry.draw or 1))
    if draw is not None:
        position = structs.replace(position, rules=Rules(checked_mode(draw)))
    if after is None:
        return position
    if isinstance(after, str) and is_lettered(after):
        return replay(position, read_letters(position, after))
    return replay(position, parse_line(after))


def solve_from(position: Position, budget: int, shorten: bool) -> Solution:
    """Search, and make any winning line one that a person would play."""
    budget = checked_count(budget, "The budget")

    from klondike.solver.search.solve import solve_position, warm_up

    warm_up()  # so that `seconds` is the search alone
    solution = solve_position(position, budget)
    if not solution.moves:
        return solution
    if not shorten:
        return structs.replace(solution, moves=tidy(position, solution.moves))

    from klondike.solver.lines.shorten import shorten as shortened

    return structs.replace(solution, moves=shortened(position, solution.moves))
