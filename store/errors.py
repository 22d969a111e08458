"""What can go wrong with a library file, in plain words."""

import sqlite3

from klondike.core.errors import BadInput, KlondikeError


class LibraryError(KlondikeError):
    """The library could not be read or written. Nothing in it has changed."""


class UnusableLibrary(LibraryError, BadInput):
    """The path does not lead to a library that this release can use."""


class ReadOnlyLibrary(LibraryError):
    """The library can be looked at, but not played on."""


class LockedLibrary(LibraryError):
    """Another program has held the file for longer than it was worth waiting."""


class Conflict(LibraryError):
    """Another writer moved in this game first."""

    def __str__(self) -> str:
        return (
            "This game was played on elsewhere, so that move was not made. "
            "It has now caught up: look at the cards and try again."
        )


def explained(error: sqlite3.Error, name: str) -> LibraryError:
    """Put SQLite's complaint about the file `name` as a sentence."""
    kind = LibraryError
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return not_a_library(name)
        case sqlite3.SQLITE_CORRUPT:
            return damaged(name)
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return UnusableLibrary(
                f"The library {name} cannot be opened: check the permissions of the file and "
                "its folder."
            )
        case sqlite3.SQLITE_READONLY:
            kind, cause = ReadOnlyLibrary, "is read-only, or has been moved or deleted"
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            kind, cause = LockedLibrary, "is locked by another program"
        case sqlite3.SQLITE_FULL:
            cause = "cannot grow because the disk is full"
        case sqlite3.SQLITE_IOERR:
            cause = "is on a disk that is full or failing"
        case _:
            cause = f"could not be used ({error})"
    return kind(f"The library {name} {cause}. Nothing was changed.")


def damaged(name: str) -> UnusableLibrary:
    return UnusableLibrary(
        f"The library {name} is damaged, and was left as it is. Use an earlier backup of it."
    )


def not_a_library(name: str) -> UnusableLibrary:
    return UnusableLibrary(
        f"{name} is not a Klondike library, or is damaged at its start. It was left as it is."
    )
