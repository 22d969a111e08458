"""A game as JSON Lines: a header, then one line for each event."""

import json
from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from klondike.core.errors import BadInput, printable, quoted
from klondike.events.chain import Finding, Log
from klondike.events.codec import Row, read_rows
from klondike.events.facts import format_version

FORMAT_VERSION = 2
LARGEST_EXPORT = 128 * 2**20
_MOST_BAD_LINES = 100


class _Version(Struct):
    format: Literal["klondike-game"]
    version: int


class _Header(_Version, forbid_unknown_fields=True):
    game: str
    events: int | None
    last_hash: str | None


class _Line(Struct, forbid_unknown_fields=True, gc=False):
    game: str
    seq: int
    type: str
    at: str
    clock: int
    payload: Raw
    hash: str


_decode_line = msgspec.json.Decoder(_Line).decode
_UNREADABLE = (ValueError, RecursionError)


def export_version(log: Log) -> int:
    """The earliest version that can hold a log, so that older servers and releases read it."""
    return max((format_version(event.payload) for event in log.events), default=1)


def write_export(log: Log) -> str:
    """The export of a log. One with faults is written as it stands, and audits the same."""
    version = export_version(log)
    header = _Header("klondike-game", version, log.game, log.stated_events, log.stated_hash)
    return msgspec.json.Encoder().encode_lines([header, *log.events]).decode()


def read_export(data: bytes) -> Log:
    """Read an export, however an editor or a shell has saved it.

    Damage inside it is left for the audit to name. What is no export at all raises BadInput.
    """
    if len(data) > LARGEST_EXPORT:
        raise BadInput(f"An export may be {LARGEST_EXPORT // 2**20} MB at most; this is larger.")
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        data = data.decode(encoding, errors="replace").encode()
    lines = (
        (number, line)
        for number, text in enumerate(data.splitlines(), 1)
        if (line := text.strip()) and not line.startswith(b"#")
    )
    log, stated = _opening(lines)
    read_rows(log, _rows(lines, log))
    if stated not in (None, needed := export_version(log)):
        log.header_fault = Finding(None, f"A version {needed} log is stated as version {stated}.")
    return log


def _opening(lines: Iterator[tuple[int, bytes]]) -> tuple[Log, int | None]:
    """An empty log with what the header states, and the version that it states."""
    number, line = next(lines, (1, b""))
    try:
        version = msgspec.json.decode(line, type=_Version).version
    except _UNREADABLE:
        return _headless(number, line, lines), None
    if not 1 <= version <= FORMAT_VERSION:
        raise BadInput(
            f"This export has format version {quoted(version)}, and this Klondike reads "
            f"up to version {FORMAT_VERSION}. If the file is newer, upgrade Klondike."
        )
    try:
        header = msgspec.json.decode(line, type=_Header)
    except _UNREADABLE:
        return _headless(number, line, lines), None
    return Log(header.game, header.events, header.last_hash), version


def _headless(number: int, line: bytes, rest: Iterator[tuple[int, bytes]]) -> Log:
    """A log whose header is damaged or gone, if the lines are events at all."""
    scratch = Log("", None, None)
    rows = list(_rows(iter([(number, line), next(rest, (number + 1, b""))]), scratch))
    if not rows:
        cause = f"line {number} is not the header of one" if line else "it is empty"
        raise BadInput(f"This is not a Klondike export: {cause}.")
    return read_rows(Log(rows[0][0], None, None), rows)


def _rows(lines: Iterator[tuple[int, bytes]], log: Log) -> Iterator[Row]:
    last_seq = len(log.events)
    for number, line in lines:
        try:
            row = _decode_line(line)
        except _UNREADABLE as error:
            last_seq += 1
            log.unreadable.append(Finding(last_seq, _bad_line(number, line, error)))
            if len(log.unreadable) >= _MOST_BAD_LINES:
                return
        else:
            last_seq = row.seq
            yield row.game, row.seq, row.type, row.at, row.clock, row.payload, row.hash


def _bad_line(number: int, line: bytes, error: Exception) -> str:
    if b'"klondike-game"' in line:
        return f"Line {number} begins another export, but a file holds one game."
    return f"Line {number} cannot be read: {printable(str(error)[:200])}."
