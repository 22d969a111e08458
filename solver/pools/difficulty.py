"""Difficulty: how often a casual player, who cannot see face-down cards, wins a deal."""

from klondike.core.errors import BadInput, quoted
from klondike.core.house_rules import Rules

DIFFICULTIES = ("easy", "medium", "hard")
GAMES = 1000

# The fewest wins that make a deal easy and medium, by mode and then by limit on passes. They cut
# the winnable deals in thirds or, where more than a third are never won, the rest in halves. A
# looser limit than these hardly hinders the player.
_FEWEST_WINS: dict[int, dict[int | None, tuple[int, int]]] = {
    1: {None: (800, 200), 1: (18, 1), 2: (160, 20), 3: (500, 100), 4: (720, 180)},
    3: {None: (150, 10), 1: (5, 1), 2: (5, 1), 3: (11, 1), 4: (25, 1), 5: (60, 2), 6: (100, 5)},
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
