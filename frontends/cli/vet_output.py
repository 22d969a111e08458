"""What `vet` prints: results as text, JSON Lines or CSV, and progress and a summary beside them."""

import sys
from collections.abc import Callable
from contextlib import nullcontext

import click
import msgspec

from klondike.frontends.app.vetting.progress import TerminalBar
from klondike.frontends.app.vetting.results import Row, Summary, VetResult
from klondike.frontends.cli.options import say

_ENCODER = msgspec.json.Encoder()


def _text(result: Row) -> str:
    name = result.deal if result.deck is None else result.label or "".join(result.deck)
    return (
        f"{name!s:>8}  {result.draw:>4}  {result.verdict:<10}  {result.positions:>10}"
        f"  {result.seconds:>8.4f}  {result.moves.count(' ') + 1 if result.moves else '-':>5}"
    )


def _json(result: Row) -> str:
    record = result._asdict()
    # Several times quicker than a list of 200 strings, and the parent shares a core with a worker.
    items = _ENCODER.encode(result.moves).replace(b" ", b'","') if result.moves else b""
    record["moves"] = msgspec.Raw(b"[%b]" % items)
    for key in ("deck", "label"):
        if record[key] is None:
            del record[key]
    return _ENCODER.encode(record).decode()


def _csv(result: Row) -> str:
    """No cell holds a user's own text, a comma or a quote, or begins as a formula does."""
    return (
        f"{'' if result.deal is None else result.deal},{result.draw},{result.verdict},"
        f"{result.positions},{result.seconds:.6f},{result.moves},"
        f"{' '.join(result.deck or ())},{result.label or ''}"
    )


_FORMS: dict[str, tuple[list[str], Callable[[Row], str]]] = {
    "text": (["    deal  draw  verdict      positions   seconds  moves"], _text),
    "json": ([], _json),
    "csv": ([",".join(VetResult._fields)], _csv),
}


class TerminalReporter:
    def __init__(self, goal: int, form: str) -> None:
        self._header, self._row = _FORMS[form]
        self._bar = TerminalBar(goal)

    def results(self, rows: list[Row]) -> None:
        lines, self._header = [*self._header, *map(self._row, rows)], []
        with self._bar.lifted() if sys.stdout.isatty() else nullcontext():
            click.echo("\n".join(lines).encode())

    def progress(self, done: int) -> None:
        self._bar.show(done)

    def note(self, sentence: str) -> None:
        with self._bar.lifted():
            say(sentence)

    def finish(self, summary: Summary | None) -> None:
        self._bar.close()
        for line in str(summary or "").splitlines():
            say(line)
