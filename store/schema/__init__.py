"""The library's format: one migration for each version, never edited once it is released."""

from importlib.resources import files

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

from klondike.store.errors import UnusableLibrary

APPLICATION_ID = int.from_bytes(b"KLDK")

migrations = Migrations("klondike")


@migrations()
def version_1(db: Database) -> None:
    for script in sorted((files(__name__) / "v1").iterdir(), key=lambda file: file.name):
        if script.name.endswith(".sql"):
            db.executescript(script.read_text(encoding="utf-8"))


def needs_upgrade(db: Database, name: str) -> bool:
    """Whether the file is empty or of an older format. Raises if it is not ours to touch."""
    owner, stated = _pragma(db, "application_id"), _pragma(db, "user_version")
    applied, pending = len(migrations.applied(db)), len(migrations.pending(db))
    # A library restored from an SQL dump has its migrations but neither pragma.
    is_ours = owner == APPLICATION_ID or (owner == 0 and applied > 0)
    if not is_ours and (owner or stated or _pragma(db, "schema_version")):
        raise UnusableLibrary(
            f"{name} is another program's database, not a Klondike library. It was left as it is."
        )
    known = _latest_version()
    if max(stated, applied) > known:
        raise UnusableLibrary(
            f"The library {name} has format version {max(stated, applied)}, and this Klondike "
            f"reads up to version {known}. Upgrade Klondike. The file was left as it is."
        )
    return pending > 0 or stated != known


def upgrade(db: Database) -> None:
    """Apply what is pending. The caller's write transaction makes it all or nothing."""
    migrations.apply(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {_latest_version()}")


def _latest_version() -> int:
    with Database(memory=True, execute_plugins=False) as empty:
        return len(migrations.pending(empty))


def _pragma(db: Database, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])
