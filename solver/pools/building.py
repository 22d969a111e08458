"""Building the shipped pools."""

from collections.abc import Iterator
from itertools import count

from klondike.core.deals import numbered_deal
from klondike.core.errors import KlondikeError
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position
from klondike.solver.lines.shorten import WIDTHS, improved, unaided_line
from klondike.solver.lines.tidy import tidy
from klondike.solver.pools.difficulty import difficulty_of, sensible_wins, win_rate
from klondike.solver.pools.shipped import VettedDeal
from klondike.solver.search.solve import solve_position

_BUDGET = 1_000_000_000
# The pools are built once, so they can afford a wider beam than a player would wait for.
_WIDTHS = (*WIDTHS, 120_000)


def winnable_deals(draw: int, first: int = 1) -> Iterator[tuple[VettedDeal, bool]]:
    """Each winnable deal from `first` up, rated, and whether its line began as the solver's.

    Any other line is the beam's own, and stays the same when the solver changes.
    """
    for number in count(first):
        opening = opening_position(numbered_deal(number).deck, Rules(draw))
        found = solve_position(opening, _BUDGET)
        if found.verdict == "unknown":
            raise KlondikeError(f"Deal {number} is undecided in Draw {draw}, so the pool is too.")
        if found.verdict == "winnable":
            own = unaided_line(opening, _WIDTHS)
            line = own or improved(opening, tidy(opening, found.moves))
            yield (
                VettedDeal(
                    number,
                    draw,
                    line,
                    len(line),
                    difficulty_of(opening),
                    win_rate(sensible_wins(opening)),
                ),
                own is None,
            )
