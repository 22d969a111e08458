"""Deal numbers: ours, other programs', ranges, and what spreadsheets make of them."""

import re

from klondike.core.deals import LAST_DEAL
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.digits import FEWEST_DECK_DIGITS, read_digits
from klondike.core.formats.entry import SAFE_DIGITS, Entry
from klondike.core.formats.shuffles import FIRST_PYSOL_TWISTER, PYSOL_MS, SHUFFLES

# A number with the name of its program: `deal 7`, `Deal: 7`, `pysol:24`, `pysol:ms24`.
NAMED = re.compile(
    rf"(?:deal[ :#]+|({'|'.join(SHUFFLES)}) *: *)((?:(?<=pysol:)ms)?[-+]?[0-9][^\s:]*):?",
    re.I | re.A,
)
SCIENTIFIC = re.compile(r"[0-9]+(?:[.,][0-9]*)?e[-+]?[0-9]+", re.I)

# One separator throughout. A single point is left out: `1.234` may be a fraction.
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}(?:([, '_])[0-9]{3}(?:\1[0-9]{3})*(?:\.00?)?|(?:\.[0-9]{3}){2,}(?:,00?)?)"
)
_WHOLE = re.compile(r"\+?([0-9]+)([.,]00?)?")
_RANGE = re.compile(r"([^-–]+)(?:-|–|\.\.)([^-–.]+)")
_LONGEST_NUMBER = 100


def is_plain_number(text: str) -> bool:
    """Most of a large file is like this, and can skip every other check."""
    return len(text) <= SAFE_DIGITS and text.isascii() and text.isdigit()


def read_number(text: str, first: int = 0, last: int = LAST_DEAL, kind: str = "deal") -> int:
    """A deal number that stands alone, so that separators can only be grouping its digits."""
    digits = text
    if _GROUPED.fullmatch(text):
        digits = re.sub(r"[.,]00?$|[^0-9]", "", text)
    elif SCIENTIFIC.fullmatch(text):
        digits = _spelt_out(text)
    match = _WHOLE.fullmatch(digits)
    if match and match[2] and len(match[1]) > SAFE_DIGITS:
        raise rounded(text)
    if not match or len(match[1]) > _LONGEST_NUMBER or not first <= int(match[1]) <= last:
        raise BadInput(
            f"A {kind} number is a whole number from {first} to {last}, not {quoted(text)}."
        )
    return int(match[1])


def _spelt_out(scientific: str) -> str:
    """`1.234E+3` still has all its digits. `1.2E+17` has not."""
    mantissa, _, exponent = scientific.lower().partition("e")
    whole, fraction = [*re.split("[.,]", mantissa), ""][:2]
    shift = int(exponent) if len(exponent) <= 4 else -1
    if not 0 <= shift <= len(fraction) or len(whole) + shift > SAFE_DIGITS:
        raise rounded(scientific)
    return scientific if fraction[shift:].strip("0") else whole + fraction[:shift]


def read_named(match: re.Match[str]) -> Entry:
    """The deal that a match of NAMED stands for."""
    if match[1] is None:
        is_deck = len(match[2]) >= FEWEST_DECK_DIGITS and match[2].isdecimal()
        return Entry(read_digits(match[2]) if is_deck else read_number(match[2]))
    program, text = match[1].lower(), match[2].lower()
    shuffle = PYSOL_MS if text.startswith("ms") else SHUFFLES[program]
    number = read_number(text.removeprefix("ms"), shuffle.first, shuffle.last, f"{program} deal")
    ms = "ms" if shuffle is PYSOL_MS and number >= FIRST_PYSOL_TWISTER else ""
    return Entry(shuffle.deck(number), f"{program}:{ms}{number}")


def read_range(text: str) -> range:
    """`A-B`, both ends included, or a single number."""
    match = _RANGE.fullmatch(text)
    ends = match.groups() if match else (text, text)
    try:
        first, last = (read_number(end.strip()) for end in ends)
    except BadInput as error:
        raise BadInput(f"{quoted(text)} is not a range of deals such as 1-100. {error}") from None
    if first > last:
        raise BadInput(f"The range {quoted(text)} runs backwards: write {last}-{first}.")
    return range(first, last + 1)


def label_of(number: int) -> str | None:
    """A long number as text, which spreadsheets and JavaScript will not round."""
    return f"deal {number}" if number >= 10**SAFE_DIGITS else None


def rounded(text: str) -> BadInput:
    return BadInput(
        f"{quoted(text)} has been rounded, as spreadsheets round long numbers, and no longer "
        "says which deal was meant. Enter it again in a cell formatted as text."
    )


def looks_rounded(number: int) -> bool:
    """Whether a long number has zeros in just the places that a spreadsheet cannot keep."""
    digits = str(number)
    return len(digits) > SAFE_DIGITS + 1 and 1 < len(digits.rstrip("0")) <= SAFE_DIGITS
