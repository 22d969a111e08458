"""How hard the fair player thinks, and which games it plays. Importing this does not load Numba."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules

Effort: TypeAlias = Literal["quick", "normal", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class Lookahead(NamedTuple):
    """`lookahead.Settings` explains each. With no samples, the network's value stands."""

    patience: int = 400
    roll_out_patience: int = 60
    options: int = 4
    margin: float = 0.03
    depth: int = 2
    trace: float = 0.7
    least_samples: int = 0
    most_samples: int = 0
    prior: float = 8.0
    doubt: float = 1.0
    indifference: float = 0.001


LOOKAHEADS: dict[Effort, Lookahead] = {
    "quick": Lookahead(patience=200),
    "normal": Lookahead(least_samples=1, most_samples=24),
    "deep": Lookahead(
        roll_out_patience=100,
        options=6,
        margin=0.05,
        depth=4,
        trace=0.8,
        least_samples=1,
        most_samples=120,
        prior=12.0,
        doubt=1.5,
    ),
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
