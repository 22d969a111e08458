"""Appending to games' logs, and reading them back."""

from collections.abc import Iterator

import sqlite_utils

from klondike.core.errors import BadInput, quoted
from klondike.events import facts
from klondike.events.chain import Event, Log
from klondike.events.codec import event_row, read_rows
from klondike.events.state import GameState
from klondike.store.database import Database
from klondike.store.errors import Conflict
from klondike.store.results import Provenance, save_summary

_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM logs)"
_SELECT_EVENTS = (
    "SELECT game, seq, type, at, clock, payload, hash FROM events WHERE game = ? ORDER BY seq"
)
_PAGE = 500


class UnknownGame(BadInput, LookupError):
    """The library has no such game."""


def add_game(
    database: Database,
    events: list[Event],
    state: GameState,
    *,
    imported: bool = False,
    label: str | None = None,
) -> None:
    """Record a game that is new to the library."""
    with database.writing() as db:
        db.execute(
            "INSERT INTO logs (game, events, last_hash, imported, label, turn) "
            f"VALUES (?, ?, ?, ?, ?, {0 if imported else _NEXT_TURN})",
            [state.setup.game, state.seq, state.hash, imported, label],
        )
        _insert(db, events, state, Provenance(imported))


def append(database: Database, last_hash: str, events: list[Event], state: GameState) -> None:
    """Commit events to a log that still ends in `last_hash`, or raise Conflict."""
    game = state.setup.game
    with database.writing() as db:
        renamed = any(isinstance(event.payload, facts.Renamed) for event in events)
        if not db.execute(
            "UPDATE logs SET events = ?, last_hash = ?, seen_clock = NULL, "
            "owner = CASE WHEN NOT ? THEN owner END WHERE game = ? AND last_hash = ?",
            [state.seq, state.hash, renamed, game, last_hash],
        ).rowcount:
            raise Conflict
        # A game that merely goes out of view, or is reviewed, is not the one being played.
        if events[-1].type not in ("paused", "hinted"):
            db.execute(
                f"UPDATE logs SET turn = {_NEXT_TURN} "
                "WHERE game = ? AND turn < (SELECT max(max(turn), 1) FROM logs)",
                [game],
            )
        _insert(db, events, state, provenance(database, game))


def read_log(database: Database, game: str) -> Log:
    """A game's log as it stands, faults and all."""
    with database.reading() as db:
        head = db.execute("SELECT events, last_hash FROM logs WHERE game = ?", [game]).fetchone()
        rows = db.execute(_SELECT_EVENTS, [game]).fetchall()
    count, last = head if head and isinstance(head[0], int) else (None, None)
    return read_rows(Log(game, count, last), rows)


def last_hash(database: Database, game: str) -> str | None:
    with database.reading() as db:
        row = db.execute("SELECT last_hash FROM logs WHERE game = ?", [game]).fetchone()
    return str(row[0]) if row else None


def provenance(database: Database, game: str) -> Provenance:
    with database.reading() as db:
        query = "SELECT imported, owner, label FROM logs WHERE game = ?"
        row = db.execute(query, [game]).fetchone()
    return Provenance(bool(row[0]), *row[1:]) if row else Provenance()


def hand_over(database: Database, player: str, new_name: str) -> None:
    """Credit a player's games to another name. Their logs, and imported games, stay as they are."""
    theirs = "game IN (SELECT game FROM games WHERE player = ? AND NOT imported)"
    with database.writing() as db:
        db.execute(f"UPDATE logs SET owner = ? WHERE {theirs}", [new_name, player])
        db.execute(f"UPDATE games SET player = ? WHERE {theirs}", [new_name, player])


def save_clock(database: Database, state: GameState, clock: int) -> None:
    """Keep the time spent since the last event, unless another has followed it."""
    with database.writing(patient=False) as db:
        db.execute(
            "UPDATE logs SET seen_clock = ? WHERE game = ? AND last_hash = ?",
            [clock, state.setup.game, state.hash],
        )


def saved_clock(database: Database, state: GameState) -> int:
    """The clock as it was last seen: that of the last event, or later if it was left running."""
    with database.reading() as db:
        row = db.execute(
            "SELECT seen_clock FROM logs WHERE game = ? AND last_hash = ?",
            [state.setup.game, state.hash],
        ).fetchone()
    seen = row[0] if row and state.running and isinstance(row[0], int) else 0
    return max(state.clock, seen)


def mark_lost(database: Database, state: GameState) -> None:
    """Note that the position at the end of a log is proved lost. An undo or restart clears it."""
    with database.writing(patient=False) as db:
        db.execute(
            "UPDATE logs SET lost = 1 WHERE game = ? AND last_hash = ? AND NOT lost",
            [state.setup.game, state.hash],
        )


def game_ids(database: Database, after: str = "") -> Iterator[str]:
    """Every game that any table mentions, in the order of their ids, a page at a time."""
    # An id that is not UTF-8 is read as one that sorts before it, and so is found again.
    while page := [game for game in _ids_after(database, after, _PAGE) if game > after]:
        yield from page
        after = page[-1]


def has_game(database: Database, game: str) -> bool:
    return _ids_after(database, game, 1, ">=") == [game]


def find_game(database: Database, name: str) -> str:
    """The id of the game that is named by its id, the start of its id, or `last`."""
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise UnknownGame(f"A game is named by its id, not by {quoted(name)}.")
    start = name.strip().lower()
    if start == "last":
        with database.reading() as db:
            row = db.execute("SELECT game FROM logs ORDER BY turn DESC, id DESC").fetchone()
        if row is None:
            raise UnknownGame(f"The library {database.path} has no games yet.")
        return str(row[0])
    found = [game for game in _ids_after(database, start, 2, ">=") if game.startswith(start)]
    if not found:
        raise UnknownGame(f"The library {database.path} has no game {quoted(name)}.")
    if len(found) > 1 and found[0] != start:
        raise UnknownGame(f"Several games' ids begin with {quoted(name)}: give more of it.")
    return found[0]


def _ids_after(database: Database, start: str, count: int, relation: str = ">") -> list[str]:
    ids: set[str] = set()
    with database.reading() as db:
        for table in ("logs", "games"):
            query = f"SELECT game FROM {table} WHERE game {relation} ? ORDER BY game LIMIT ?"
            ids.update(game for (game,) in db.execute(query, [start, count]))
        # Skipping from id to id avoids reading every event.
        for _ in range(count):
            query = f"SELECT min(game) FROM events WHERE game {relation} ?"
            (start,) = db.execute(query, [start]).fetchone()
            if start is None:
                break
            ids.add(start)
            relation = ">"
    return sorted(game for game in ids if isinstance(game, str))[:count]


def _insert(
    db: sqlite_utils.Database, events: list[Event], state: GameState, provenance: Provenance
) -> None:
    lost = None
    for event in events:
        db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", event_row(event))
        match event.payload:
            case facts.Hinted(status="lost"):
                lost = True
            case facts.Undone() | facts.Restarted():
                lost = False
    if lost is not None:
        db.execute("UPDATE logs SET lost = ? WHERE game = ?", [lost, state.setup.game])
    save_summary(db, state, provenance)
