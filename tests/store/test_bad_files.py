import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import klondike
from klondike.store import database
from support.playing import ranked_win
from support.processes import BOUND_BY_PERMISSIONS


def another_programs(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE events (id, title)")


def after(statement):
    def make(path):
        klondike.Library(path).close()
        with closing(sqlite3.connect(path)) as db:
            db.executescript(statement)

    return make


def cut_short(path):
    with klondike.Library(path) as library:
        ranked_win(library)
    path.write_bytes(path.read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (another_programs, "another program's database"),
        (after("PRAGMA user_version = 99"), "newer format version 99"),
        (after("DROP TABLE _sqlite_migrations"), "is damaged"),
        (after("UPDATE _sqlite_migrations SET name = 'x' WHERE id = 1"), "is damaged"),
        (after("ALTER TABLE _sqlite_migrations RENAME migration_set TO x"), "is damaged"),
        (cut_short, "is damaged"),
        (lambda path: path.write_text("my notes\n" * 500), "not a Klondike library"),
        (lambda path: path.write_text("x"), "not a Klondike library"),
    ],
)
def test_an_unusable_file_is_explained_and_left_as_it_was(tmp_path, cli, make, cause):
    path = tmp_path / "odd.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(klondike.LibraryError, match=cause):
        klondike.Library(path)
    refused = cli("games", "--db", path)
    assert (refused.returncode, cause in refused.stderr) == (2, True)
    assert (path.read_bytes(), [file.name for file in tmp_path.iterdir()]) == (before, ["odd.db"])


@pytest.mark.parametrize("path", ["", ".", "no/such/folder/games.db", "a\0b", "x" * 5000, 7])
def test_a_bad_path_makes_nothing(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(klondike.BadInput):
        klondike.Library(path)
    assert list(tmp_path.iterdir()) == []


def test_damage_in_the_middle_of_the_file_is_found_and_not_backed_up(library, cli):
    for _ in range(3):
        ranked_win(library)
    data = bytearray(library.path.read_bytes())
    data[-8192:-4096] = bytes(4096)
    library.path.write_bytes(data)
    for command in ["audit", "rebuild", "backup"]:
        refused = cli(command)
        assert (refused.returncode != 0, "damaged" in refused.stderr) == (True, True)
    assert library.path.read_bytes() == data
    assert list(library.path.parent.iterdir()) == [library.path]


def test_an_emptied_file_does_not_audit_clean(cli, tmp_path):
    (tmp_path / "library.db").touch()
    assert (cli("audit").returncode, cli("pool").returncode) == (2, 0)
    assert (tmp_path / "library.db").read_bytes() == b""


def test_a_locked_file_takes_the_move_back_and_play_goes_on_later(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    game = klondike.Library(tmp_path / "games.db").new_game()
    for lock in ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM events"]:
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            other.executescript(lock)
            with pytest.raises(klondike.LibraryError, match="locked by another program"):
                game.play("draw")
    game.play("draw")
    assert (game.move_count, len(game.events), game.audit().ok) == (1, 2, True)


def test_a_full_disk_takes_the_move_back_and_play_goes_on_later(library):
    game = library.new_game(draw=1)
    passes = ["draw " * 24 + "redeal"] * 4
    before = library.path.read_bytes()
    with library._database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(klondike.LibraryError, match="disk is full"):
        game.play(*passes)
    assert (game.move_count, library.path.read_bytes()) == (0, before)
    with library._database.reading() as db:
        db.execute("PRAGMA max_page_count = 100000")
    game.play(*passes)
    assert game.audit().ok


_PLAY_ON = """
import sys, klondike
game = klondike.Library(sys.argv[1]).game("last")
try:
    game.play(*["draw " * 24 + "redeal"] * 4)
except klondike.LibraryError as error:
    print(game.move_count, game.audit().ok, error)
"""


def contents(path):
    """Not its bytes: a rollback does not restore pages that were free."""
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("cause", ["full", "read-only"])
def test_a_file_that_the_system_will_not_write_is_still_read(library, cause):
    library.new_game(draw=1)
    before, size = contents(library.path), library.path.stat().st_size
    if cause == "read-only":
        library.path.chmod(0o444)
    limit = ["prlimit", f"--fsize={size}"] if cause == "full" else BOUND_BY_PERMISSIONS
    command = [*limit, sys.executable, "-B", "-c", _PLAY_ON, library.path]
    said = subprocess.check_output(command, text=True)
    assert said.startswith("0 True The library")
    assert cause in said
    assert contents(library.path) == before


def test_taps_queued_behind_a_lock_do_not_each_wait_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.2)
    monkeypatch.setattr(database, "_QUEUE_SECONDS", 3600)
    library = klondike.Library(tmp_path / "games.db")
    game, statements = library.new_game(), []
    with library._database.reading() as db:
        db.conn.set_trace_callback(statements.append)
    with closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        for _ in range(3):
            with pytest.raises(klondike.LibraryError, match="locked by another program"):
                game.play("draw")
    tap = "BEGIN IMMEDIATE"
    assert statements[-4:] == [tap, "PRAGMA busy_timeout = 100", tap, tap]
    game.play("draw")
    library._database._locked_until = 0
    with library._database.reading() as db:
        assert db.execute("PRAGMA busy_timeout").fetchone() == (200,)


def test_a_commit_syncs_the_removal_of_its_journal(library):
    with library._database.reading() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA
