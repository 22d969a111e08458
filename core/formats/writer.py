"""The formats in which a deal can be written."""

from collections.abc import Callable

from klondike.core.deals import Deck
from klondike.core.formats.digits import write_digits
from klondike.core.formats.pysol import write_pysol
from klondike.core.formats.solvitaire import write_solvitaire

WRITERS: dict[str, Callable[[Deck], str]] = {
    "deck": " ".join,
    "digits": write_digits,
    "pysol": write_pysol,
    "solvitaire": write_solvitaire,
}
