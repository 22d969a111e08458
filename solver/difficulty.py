"""Difficulty: how often a sensible player, who cannot see face-down cards, wins a deal."""

from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.solver.rule_of_thumb import sensible_move

DIFFICULTIES = ("easy", "medium", "hard")


def difficulty_of(position: Position) -> str:
    while move := sensible_move(position):
        position = apply_move(position, move)
    return "easy" if position.won else "hard"
