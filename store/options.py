"""Small remembered values: the player's name, the table's options."""

from typing import Any, TypeVar

import msgspec

from klondike.store.database import Database

_Value = TypeVar("_Value")


def read_option(database: Database, name: str, default: _Value, kind: Any = None) -> _Value:
    """The saved value as `kind` (else the default's type), or the default if there is none."""
    with database.reading() as db:
        row = db.execute("SELECT value FROM options WHERE name = ?", [name]).fetchone()
    try:
        return msgspec.json.decode(row[0], type=kind or type(default)) if row else default
    except msgspec.DecodeError:
        return default


def write_option(database: Database, name: str, value: object) -> None:
    with database.writing() as db:
        db.table("options").upsert(
            {"name": name, "value": msgspec.json.encode(value).decode()}, pk="name"
        )
