"""How hard the fair player thinks, and which games it plays. Importing this does not load Numba."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules

Effort: TypeAlias = Literal["quick", "normal", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class Lookahead(NamedTuple):
    """See `lookahead.Settings`."""

    patience: int = 300
    roll_out_patience: int = 50
    options: int = 4
    margin: float = 0.04
    depth: int = 1
    trace: float = 0.8
    least_samples: int = 0
    most_samples: int = 0
    prior: float = 3.0
    doubt: float = 1.0
    indifference: float = 0.001


LOOKAHEADS: dict[int, dict[Effort, Lookahead]] = {
    draw: {
        "quick": Lookahead(),
        "normal": Lookahead(depth=2, least_samples=1, most_samples=30),
        "deep": Lookahead(options=6, depth=4, least_samples=40, most_samples=200),
    }
    for draw in (1, 3)
}


def checked_effort(effort: str) -> Effort:
    for known in EFFORTS:
        if effort == known:
            return known
    raise BadInput(f"The effort is quick, normal or deep, not {quoted(effort)}.")


def why_not_offered(rules: Rules) -> str | None:
    """A sentence for rules that the fair player was not made for, else None."""
    if rules.passes is None:
        return None
    return (
        "The fair player looks through the stock first and redeals freely, "
        "so it has no advice or chances under a limit on passes."
    )
