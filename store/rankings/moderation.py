"""What an operator may take out of the rankings. It is safe while a server runs on the file."""

from klondike.core.errors import BadInput, quoted
from klondike.store.database import Database
from klondike.store.rankings import accounts, scores
from klondike.store.rankings.accounts import Account

_RECORD_REMOVALS = (
    "INSERT OR IGNORE INTO removals SELECT game, name_key "
    "FROM results JOIN accounts ON accounts.id = account"
)


def remove_result(database: Database, game: str) -> str:
    """The account's next best takes its place. Returns the account's name."""
    with database.writing() as db:
        holder = db.execute(
            "SELECT account, name FROM results JOIN accounts ON accounts.id = account "
            "WHERE game = ?",
            [game],
        ).fetchone()
        if holder is None:
            raise BadInput(f"There is no game {quoted(game)} in {database.path}.")
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"{_RECORD_REMOVALS} WHERE game = ?", [game])
        db.execute("DELETE FROM results WHERE game = ?", [game])
        scores.rank_again(db, holder[0])
    return str(holder[1])


def remove_account(database: Database, name: str) -> Account:
    with database.writing() as db:
        account = existing_account(database, name)
        db.execute(f"{_RECORD_REMOVALS} WHERE account = ?", [account.id])
        accounts.delete_account(database, account)
    return account


def existing_account(database: Database, name: str) -> Account:
    account = accounts.account_named(database, name)
    if account is None:
        raise BadInput(f"There is no account {quoted(name)} in {database.path}.")
    return account
