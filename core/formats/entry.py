"""One deal as it was read, and the limits on reading."""

from collections.abc import Iterable

from msgspec import Struct

from klondike.core.deals import Deal, Deck, numbered_deal
from klondike.core.errors import BadInput
from klondike.core.house_rules import Rules, checked_rules
from klondike.core.position import Position

# The longest line or JSON value, and the longest text that may be given as one deal.
LONGEST_TEXT = 2**22
MOST_LINES = 10_000_000
DEEPEST_JSON = 16

# Spreadsheets keep this many digits of a number, and JavaScript hardly more.
SAFE_DIGITS = 15

_PLAIN = Rules()


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A deal number, a deck or a mid-game position, and what was written beside it.

    `label` is another program's name for a deck, such as `pysol:24`. `draw` and `passes` are
    the rules, where a deal code, a title, a table or a record gives them. `unlimited` is for a row
    that says in words that it has no limit, which a title then cannot give it.
    """

    content: int | Deck | None
    label: str | None = None
    draw: int | None = None
    passes: int | None = None
    position: Position | None = None
    unlimited: bool = False

    def rules(
        self, draw: int | None = None, passes: int | None = None, default: Rules = _PLAIN
    ) -> Rules:
        """The rules asked for, else those written with the deal, else the default.

        A mode that was written with no limit means no limit.
        """
        limit = self.passes if self.draw else self.passes or default.passes
        return checked_rules(
            (self.draw or default.draw) if draw is None else draw,
            limit if passes is None else passes,
        )

    def number_or_deck(self) -> int | Deck:
        if self.content is None:
            raise BadInput(
                "This is a position in mid-game, not a deal. `solve` and `advise` take one."
            )
        return self.content

    def deal(self) -> Deal:
        content = self.number_or_deck()
        return numbered_deal(content) if isinstance(content, int) else Deal(content)


def only_entry(entries: Iterable[Entry]) -> Entry:
    """The entry, where exactly one is wanted."""
    remaining = iter(entries)
    entry = next(remaining, None)
    if entry is None:
        raise BadInput("No deal was given: write a deal number or the 52 cards.")
    if next(remaining, None) is not None:
        raise BadInput("There is more than one deal here: give one, or use `vet --file` for many.")
    return entry
