"""Which wins the global rankings take. The client and the server both ask here."""


def why_not_eligible(*, ranked: bool, deal: int | None, passes: int | None) -> str | None:
    """The reason, as a sentence; None for a win that is eligible."""
    if passes is not None:
        return "A game with a limit on passes has only its local board."
    if not ranked:
        return "The game is unranked: it was forked, played from Python, or its solution shown."
    if deal is None:
        return "Only Klondike's own numbered deals are ranked, because a bare deck can be stacked."
    return None
