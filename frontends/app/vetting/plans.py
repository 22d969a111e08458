"""Which deals a run vets. A plan can be gone through more than once, and is never in memory."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

import msgspec

from klondike.core.counts import checked_count
from klondike.core.deals import LAST_DEAL, Deck, checked_mode
from klondike.core.errors import BadInput
from klondike.core.formats.entry import MOST_LINES, Entry
from klondike.frontends.app.deal_input import checked_number, file_entries, resolve_entry

_SPOOL_BYTES = 2**16


class Planned(NamedTuple):
    draw: int
    deal: int | Deck
    label: str | None = None


class Plan(NamedTuple):
    """`goal` counts the deals or, if `until_winnable`, the winnable ones at which to stop."""

    deals: Callable[[], Iterator[Planned]]
    goal: int
    until_winnable: bool = False
    note: str | None = None


def plan_range(numbers: range, draw: int | None) -> Plan:
    mode = _mode(draw)
    if not numbers:
        raise BadInput(f"There are no deals in {numbers}.")
    first, last = checked_number(numbers[0]), checked_number(numbers[-1])
    # `len` overflows on the range of all deals.
    count = (last - first) // numbers.step + 1
    return Plan(lambda: (Planned(mode, number) for number in numbers), count)


def plan_keep(keep: int, start: int, draw: int | None) -> Plan:
    every = plan_range(range(checked_number(start), LAST_DEAL + 1), draw)
    return Plan(every.deals, checked_count(keep, "The number to keep"), until_winnable=True)


def plan_file(path: str | os.PathLike[str], draw: int | None) -> Plan:
    """All of the file is read first, so that a damaged one is refused before any work."""
    _mode(draw)  # so that the file is not blamed for a bad one
    with file_entries(path) as entries:
        return _spooled((("Line", line, entry) for line, entry in entries), draw)


def plan_listed(deals: Iterable[object], draw: int | None) -> Plan:
    def entries() -> Iterator[tuple[str, int, Entry]]:
        for place, deal in enumerate(deals, 1):
            if place > MOST_LINES:
                raise BadInput(f"A list may hold at most {MOST_LINES:,} deals: give a range.")
            try:
                yield "Item", place, resolve_entry(deal)
            except BadInput as error:
                raise BadInput(f"Item {place}: {error}") from None

    return _spooled(entries(), draw)


def _spooled(entries: Iterable[tuple[str, int, Entry]], draw: int | None) -> Plan:
    spool, overruled = _Spool(), 0
    for kind, place, entry in entries:
        try:
            deal = entry.number_or_deck()
        except BadInput as error:
            raise BadInput(f"{kind} {place}: {error}") from None
        mode = _mode(entry.draw if draw is None else draw)
        overruled += entry.draw not in (None, mode)
        spool.append(Planned(mode, deal, entry.label))
    if not spool.count:
        raise BadInput("There are no deals here.")
    note = (
        f"Vetting in Draw {draw} as asked; the other mode is given for {overruled:,} of the deals."
    )
    return Plan(spool.read, spool.count, note=note if overruled else None)


def _mode(draw: int | None) -> int:
    return 1 if draw is None else checked_mode(draw)


class _Spool:
    """Deals in a temporary file, which several readers go through at their own pace."""

    def __init__(self) -> None:
        self.count = 0
        self._file = SpooledTemporaryFile(_SPOOL_BYTES)  # noqa: SIM115 (closed with the spool)
        weakref.finalize(self, self._file.close)

    def append(self, deal: Planned) -> None:
        self._file.write(msgspec.json.encode(deal) + b"\n")
        self.count += 1

    def read(self) -> Iterator[Planned]:
        decoder, offset = msgspec.json.Decoder(Planned), 0
        while True:
            self._file.seek(offset)
            lines = list(islice(self._file, 256))
            if not lines:
                return
            offset += sum(map(len, lines))
            yield from map(decoder.decode, lines)
