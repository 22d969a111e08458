"""Difficulty: how often a casual player, who cannot see face-down cards, wins a deal."""

from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules

DIFFICULTIES = ("easy", "medium", "hard")
GAMES = 1000

# The fewest wins that make a deal easy and medium, by mode and then by limit on passes.
_FEWEST_WINS: dict[int, dict[int | None, tuple[int, int]]] = {
    1: {None: (800, 200), 1: (8, 1)},
    3: {None: (150, 10), 3: (8, 1)},
}


def difficulty_of(rules: Rules, wins: int) -> str:
    """The difficulty of a winnable deal, beside others under its rules."""
    limits = _FEWEST_WINS[rules.draw]
    return DIFFICULTIES[sum(wins < fewest for fewest in limits.get(rules.passes, limits[None]))]


def win_rate(wins: int) -> float:
    return wins / GAMES


def checked_difficulty(difficulty: str) -> str:
    if difficulty not in DIFFICULTIES:
        raise BadInput(f"A difficulty is {', '.join(DIFFICULTIES)}, not {quoted(difficulty)}.")
    return difficulty
