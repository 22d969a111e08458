"""What a vetting run gives back: a result for each deal, and a summary."""

import math
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct, field

from klondike.core.deals import Deck
from klondike.core.moves import Move
from klondike.solver.solution import Verdict

_Z_95 = 1.959964
_Line = TypeVar("_Line")


class VetResult(NamedTuple, Generic[_Line]):
    """One deal's verdict. A bare deck has `deck`, and None for `deal`.

    `label` names the deal in text where a number would not do: `pysol:24`, or
    `deal 1234567890123456789` for one that spreadsheets and JavaScript would round.
    """

    deal: int | None
    draw: int
    verdict: Verdict
    positions: int
    seconds: float
    moves: _Line
    deck: Deck | None
    label: str | None


# Inside a run the line stays one string: splitting it would double the parent's work.
Row: TypeAlias = VetResult[str]
Result: TypeAlias = VetResult[list[Move]]


class Summary(Struct):
    """Counts of a run's verdicts.

    `solved` counts the deals that were searched, as the library had no answer for them, and
    `joined` those that are new to the pool.
    """

    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0
    solved: int = 0
    joined: int = 0
    seconds: float = 0.0
    modes: set[int] = field(default_factory=set)

    def _add(self, rows: list[Row]) -> None:
        verdicts = [row.verdict for row in rows]
        self.winnable += verdicts.count("winnable")
        self.unwinnable += verdicts.count("unwinnable")
        self.unknown += verdicts.count("unknown")
        self.modes.update(row.draw for row in rows)

    @property
    def deals(self) -> int:
        return self.winnable + self.unwinnable + self.unknown

    @property
    def share(self) -> float:
        """The share of the deals that were found winnable."""
        return self.winnable / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the winnable share, with unknown deals going either way."""
        low, _ = _wilson(self.winnable, self.deals)
        _, high = _wilson(self.winnable + self.unknown, self.deals)
        return low, high

    @property
    def rate(self) -> float:
        """Deals solved each second."""
        return self.solved / self.seconds if self.seconds else 0.0

    def __str__(self) -> str:
        low, high = self.interval
        work = f"Solved {self.solved:,} in {self.seconds:.1f} s, {self.rate:,.1f} deals a second"
        earlier = self.deals - self.solved
        if not self.solved:
            work = "All were already in the library"
        elif earlier > 0:
            work += f"; {earlier:,} already in the library"
        return (
            f"Draw {' and '.join(map(str, sorted(self.modes)))}, "
            f"{self.deals:,} deal{'' if self.deals == 1 else 's'}: {self.winnable:,} winnable, "
            f"{self.unwinnable:,} unwinnable, {self.unknown:,} unknown.\n"
            f"Winnable share: {self.share:.2%} (95% interval {low:.2%} to {high:.2%}).\n"
            f"{work}. New to the pool: {self.joined:,}."
            + ("\nA larger budget retries only the unknown deals." if self.unknown else "")
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class VetResults(list[Result]):
    """The results in order, as `pandas.DataFrame` takes them, and their `summary`."""

    summary: Summary

    def __repr__(self) -> str:
        return str(self.summary)


def _wilson(hits: int, trials: int) -> tuple[float, float]:
    centre = hits + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
