"""Choosing the next deal."""

import secrets

from klondike.core.deals import LAST_DEAL
from klondike.frontends.app.pool import pool_numbers
from klondike.store import results
from klondike.store.database import Database


def pool_deal(database: Database, draw: int, difficulty: str | None = None) -> int:
    """A vetted deal: never the one just played, and one not seen before while any is left."""
    recent = (results.last_played(database), results.last_played(database, draw))
    allowed = set(pool_numbers(database, draw, difficulty)) - {game.deal for game in recent if game}
    unseen = allowed - results.seen_deals(database, draw)
    return secrets.choice(list(unseen or allowed))


def any_shuffle() -> int:
    """A deal that nobody has vetted, and that may be unwinnable."""
    return secrets.randbelow(LAST_DEAL + 1)
