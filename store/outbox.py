"""The wins that wait for a rankings server. Winning is what queues one, so a crash loses none."""

from klondike.store.database import Database


def waiting(database: Database, server: str, account: str) -> list[str]:
    """The ranked wins of numbered deals that this server has not answered, best first."""
    with database.reading() as db:
        rows = db.execute(
            "SELECT game FROM games WHERE won AND ranked AND deal IS NOT NULL AND game NOT IN "
            "(SELECT game FROM submissions WHERE server = ? AND account = ?) ORDER BY score DESC",
            [server, account],
        )
        return [game for (game,) in rows]


def record_answer(
    database: Database, server: str, account: str, game: str, refusal: str | None
) -> None:
    with database.writing() as db:
        db.execute("REPLACE INTO submissions VALUES (?, ?, ?, ?)", [server, account, game, refusal])


def refusals(database: Database, server: str, account: str) -> dict[str, str]:
    """The reason for each refused game."""
    with database.reading() as db:
        return dict(
            db.execute(
                "SELECT game, refusal FROM submissions "
                "WHERE server = ? AND account = ? AND refusal IS NOT NULL ORDER BY rowid",
                [server, account],
            )
        )


def forget_answers(database: Database, server: str, account: str) -> None:
    """Queue every win again, as for an account that is new."""
    with database.writing() as db:
        db.execute("DELETE FROM submissions WHERE server = ? AND account = ?", [server, account])
