"""A deal from the named fields of a table's row or a JSON record."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import SAFE_DIGITS, Entry
from klondike.core.formats.free_text import read_single
from klondike.core.formats.numbers import NAMED, looks_rounded, read_named, rounded
from klondike.core.formats.stated_rules import read_rule_cells

FIELDS = ("deal", "deck", "label", "draw", "passes")
# All that our own commands print beside a deal.
OUR_NAMES = {
    *FIELDS,
    *("verdict", "positions", "seconds", "moves", "checked", "steps", "letters", "text"),
    *("par", "difficulty", "winrate", "fair", "won"),
}
_HEADINGS = {
    "deal": r"deals?(?:numbers?|no|nr|num|id|code)?",
    "deck": r"decks?|digits|cards",
    "draw": r"(?:game|draw)?mode|draw(?:count|size|type|1or3)?|cards(?:drawn|perdraw)|turn|flip",
    "passes": r"(?:max(?:imum)?)?passes(?:allowed)?|pass(?:es)?limit",
}
# Headings and keys that are not read, though what they hold may change the deal or its rules.
_DOUBTFUL = {
    "draw": re.compile(r"(?<!with)draw(?!s$)|mode(?!l|r)|variant|rules"),
    "passes": re.compile(r"passes|redeal|recycle|vegas"),
}
NOTHING = ("", "none", "null", "nan", "na", "n/a", "<na>")
_DECIMAL = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,2})?", re.I)


@lru_cache(maxsize=256)
def field_name(heading: str) -> str:
    """A heading or key in its one spelling: `Deal No.` is `deal`, and `Draw (1 or 3)` is `draw`."""
    name = re.sub(r"[\W_]+", "", heading.lower())
    plain = re.sub(r"(?<=.)[(\[].*|[\W_]", "", heading.lower())
    return next((field for field, form in _HEADINGS.items() if re.fullmatch(form, plain)), name)


@lru_cache(maxsize=64)
def check_unread(names: tuple[str, ...]) -> None:
    """Refuse a column or key that is not read and yet may give deals or rules."""
    for name in names:
        if re.fullmatch(r"(?:deal|deck)s?[0-9]+", name):
            raise BadInput(f"{quoted(name)} may hold deals too: give one deal a row.")
        for field, doubtful in _DOUBTFUL.items():
            if field not in names and doubtful.search(name):
                raise BadInput(
                    f"{quoted(name)} may give the rules. If so, name it `{field}`; "
                    "if not, rename or remove it."
                )


def read_fields(fields: Mapping[str, str]) -> Entry:
    """Where several fields name the deal, they must agree."""
    deal, deck, label = (_filled(fields, name) for name in ("deal", "deck", "label"))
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
    return with_rules(first, fields)


def with_rules(entry: Entry, fields: Mapping[str, str]) -> Entry:
    """The entry under the rules that its fields give, which must agree with any of its own."""
    mode, limit = _filled(fields, "draw"), _filled(fields, "passes")
    if not (mode or limit):
        return entry
    stated = read_rule_cells(mode, limit)
    draws, limits = {entry.draw, stated.draw} - {None}, {entry.passes, stated.passes} - {None}
    if len(draws) > 1 or len(limits) + stated.unlimited > 1:
        raise BadInput("The deal code gives other rules than the row: remove the wrong ones.")
    draw, passes = next(iter(draws), None), next(iter(limits), None)
    if stated.vegas and not draw:
        raise BadInput("The row says Vegas but not the mode: give its `draw` too.")
    passes = passes or stated.passes_in(draw)
    return replace(entry, draw=draw, passes=passes, unlimited=stated.unlimited)


def _filled(fields: Mapping[str, str], name: str) -> str:
    text = fields.get(name, "").strip()
    return "" if text.lower() in NOTHING else text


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
