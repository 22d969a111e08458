"""Results as text, JSON Lines or CSV on standard output, with progress and a summary beside them.

A record is a dict whose `moves` is a line in one string. No cell holds a user's own text, a comma
or a quote, or begins as a formula does, so CSV needs no quoting.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, Literal, TypeAlias

import click
import msgspec

from klondike.frontends.cli.options import say

Form: TypeAlias = Literal["text", "json", "csv"]
Record: TypeAlias = Mapping[str, Any]

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV with a header row.")

_ENCODER = msgspec.json.Encoder(enc_hook=str)
_TEXT_LAYOUT = {"deal": ">8", "verdict": "<10", "positions": ">10", "seconds": ">8"}
_TEXT_LAYOUT |= {"difficulty": "<10", "won": ">5", "fair": ">5", "deck": "<104", "steps": "<5"}


def chosen_form(as_json: bool, as_csv: bool) -> Form:
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    return "json" if as_json else "csv" if as_csv else "text"


class Printer:
    """Prints the `columns` of each record. JSON leaves out those of `optional` that are None.

    Text is for people: it counts the moves, names a deck in the `deal` column, and shows the cards
    beside that only with `cards`.
    """

    def __init__(
        self,
        form: Form,
        columns: Sequence[str],
        *,
        cards: bool = False,
        optional: Sequence[str] = ("deck", "label"),
    ) -> None:
        self._columns, self._optional = columns, optional
        self._line: Callable[[Record], str] = self._json
        self._header: list[str] = []
        if form == "csv":
            self._line, self._header = self._csv, [",".join(columns)]
        elif form == "text":
            shown = [column for column in columns if column not in ("deck", "label", "steps")]
            self._columns = shown + ["deck"] * cards + ["steps"] * ("steps" in columns)
            self._layout = "  ".join(
                f"{{:{_TEXT_LAYOUT.get(column, f'>{len(column)}')}}}" for column in self._columns
            )
            self._line, self._header = self._text, [self._layout.format(*self._columns).rstrip()]

    def print(self, records: Iterable[Record]) -> None:
        lines, self._header = [*self._header, *map(self._line, records)], []
        if lines:
            click.echo("\n".join(lines).encode())

    def _json(self, record: Record) -> str:
        shown = {column: record[column] for column in self._columns}
        # Several times quicker than a list of strings, and the parent shares a core with a worker.
        items = _ENCODER.encode(record["moves"]).replace(b" ", b'","') if record["moves"] else b""
        shown["moves"] = msgspec.Raw(b"[%b]" % items)
        for key in self._optional:
            if record[key] is None:
                del shown[key]
        return _ENCODER.encode(shown).decode()

    def _csv(self, record: Record) -> str:
        return ",".join([_cell(column, record[column]) for column in self._columns])

    def _text(self, record: Record) -> str:
        deck, line = "".join(record["deck"] or ()), record["moves"]
        record = {
            **record,
            "deal": record["label"] or deck if record["deal"] is None else record["deal"],
            "seconds": f"{record.get('seconds', 0):.4f}",
            "moves": line.count(" ") + 1 if line else None,
            "deck": deck,
        }
        cells = (_cell(column, record[column]) or "-" for column in self._columns)
        return self._layout.format(*cells).rstrip()


def _cell(column: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.6f}" if column == "seconds" else f"{value:.3f}"
    if column == "steps":
        return " ".join(f"{step.source}>{step.target}:{step.count}" for step in value)
    return " ".join(value) if column == "deck" else str(value)


class TerminalReporter:
    """With no printer, it reports only progress and notes."""

    def __init__(self, title: str, goal: int, printer: Printer | None) -> None:
        from klondike.frontends.app.vetting.progress import ProgressBar

        self._bar, self._printer = ProgressBar(title, goal), printer

    def results(self, rows: Sequence[Any]) -> None:
        """Print named tuples."""
        if self._printer:
            with self._bar.lifted() if rows and sys.stdout.isatty() else nullcontext():
                self._printer.print(row._asdict() for row in rows)

    def progress(self, done: int) -> None:
        self._bar.show(done)

    def note(self, sentence: str) -> None:
        with self._bar.lifted():
            say(sentence)

    def finish(self, summary: object | None) -> None:
        self._bar.close()
        for line in str(summary or "").splitlines() if self._printer else ():
            say(line)
