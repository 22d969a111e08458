"""What counts as a hint. Every front end sends `Consult`, and this alone decides."""

from klondike.events.commands import Consult
from klondike.events.state import GameState


def counts_as_hint(state: GameState, advice: Consult) -> bool:
    """Asking for a move counts every time. Being told how the game stands counts only while it
    could still be ranked, and not again for an answer that the player has already had.
    """
    if state.won:
        return False
    match advice.kind:
        case "move" | "coach" | "rewind":
            return True
        case "light":
            return state.ranked and advice.status != state.light
        case "review":
            return state.ranked and not state.reviewed
