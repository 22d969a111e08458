"""The library's format: one migration for each version, never edited once it is released."""

from importlib.resources import files

from sqlite_utils import Database

from klondike.store.file_format import FileFormat

LIBRARY = FileFormat("library", b"KLDK")


@LIBRARY.migrations()
def version_1(db: Database) -> None:
    _run(db, "v1")


@LIBRARY.migrations()
def version_2(db: Database) -> None:
    _run(db, "v1", "results.sql")  # a cache that was dropped is no reason to refuse the library
    _run(db, "v2")


def restore_caches(db: Database) -> None:
    """Create whichever cache tables, indexes and views are missing, as a new library has them."""
    with Database(memory=True, execute_plugins=False) as model:
        LIBRARY.migrations.apply(model)
        wanted = model.execute(
            "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL "
            "AND (type = 'view' OR tbl_name IN ('games', 'reviews')) ORDER BY rowid"
        ).fetchall()
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    for name, sql in wanted:
        if name not in present:
            db.execute(sql)


def _run(db: Database, version: str, suffix: str = ".sql") -> None:
    for script in sorted((files(__name__) / version).iterdir(), key=lambda file: file.name):
        if script.name.endswith(suffix):
            db.executescript(script.read_text(encoding="utf-8"))
