"""A deal from the named fields of a table's row or a JSON record."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import SAFE_DIGITS, Entry
from klondike.core.formats.free_text import read_single
from klondike.core.formats.numbers import NAMED, looks_rounded, read_named, rounded

_NAMES = {
    "deal": ("deal", "deals", "dealnumber", "dealnumbers", "dealno", "dealid"),
    "deck": ("deck", "decks", "digits", "cards"),
    "draw": ("draw", "mode", "drawcount"),
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names}
NOTHING = ("", "none", "null", "nan", "na", "n/a", "<na>")
_DECIMAL = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,2})?", re.I)
_MODE = re.compile(r"(?:draw\W?)?([13])(?:[.,]0+)?", re.I)


@lru_cache(maxsize=64)
def field_name(heading: str) -> str:
    """A heading or key in its one spelling: `Deal No.` is `deal`."""
    name = re.sub(r"[\W_]+", "", heading.lower())
    return _FIELD_OF.get(name, name)


def read_fields(fields: Mapping[str, str]) -> Entry:
    """Where several fields name the deal, they must agree."""
    deal, deck, label, draw = (
        "" if (text := fields.get(name, "").strip()).lower() in NOTHING else text
        for name in ("deal", "deck", "label", "draw")
    )
    entries = []
    if named := NAMED.fullmatch(label):
        labelled = read_named(named)
        # Any other label is the user's own note.
        if labelled.label or len(named[2]) > SAFE_DIGITS:
            entries.append(labelled)
            deal = "" if _is_rounding(deal, labelled.content) else deal
    entries += [read_single(text) for text in (deal, deck) if text]
    if not entries:
        raise BadInput("No deal is given: `deal` and `deck` are missing or empty.")
    first = entries[0]
    if any(other.deal().deck != first.deal().deck for other in entries[1:]):
        raise BadInput(
            "The deal's number and its deck or label name different deals: remove the wrong one."
        )
    if len(entries) == 1 and deal.isdecimal() and isinstance(first.content, int):
        check_unrounded(first.content)
    return Entry(first.content, first.label, _read_mode(draw) or first.draw, first.passes)


def check_unrounded(number: int) -> None:
    if looks_rounded(number):
        raise BadInput(f"{rounded(str(number))} If it is exact, write `deal {number}`.")


def _is_rounding(text: str, number: object) -> bool:
    """Whether a cell is the number as a float, or cut to the digits that the cell shows."""
    if not isinstance(number, int):
        return False
    if text.count(",") == 1 and "." not in text:
        text = text.replace(",", ".")
    if not _DECIMAL.fullmatch(text := text.replace(",", "")):
        return False
    cell = Decimal(text).normalize()
    if cell in (Decimal(float(number)), Decimal(repr(float(number)))):
        return True
    last_place = cell.adjusted() + 1 - len(digits := cell.as_tuple().digits)
    return (
        len(digits) <= SAFE_DIGITS and cell > 0 and abs(cell - number) < Decimal(10) ** last_place
    )


def _read_mode(text: str) -> int | None:
    match = _MODE.fullmatch(text.strip("=\"'"))
    if text and not match:
        raise BadInput(f"The mode is draw 1 or draw 3, not {quoted(text)}.")
    return int(match[1]) if match else None
