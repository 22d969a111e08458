"""Lines of numbers, digit strings and cards that stand outside any table."""

import re

from msgspec.structs import replace

from klondike.core.cards import CARDS
from klondike.core.deals import Deck, checked_deck, numbered_deal
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.deal_code import DEAL_CODE, coded_rules
from klondike.core.formats.digits import (
    CARD_OF_CODE,
    DECK_DIGITS,
    FEWEST_DECK_DIGITS,
    read_digits,
)
from klondike.core.formats.entry import Entry
from klondike.core.formats.layout import COLUMN_SIZES
from klondike.core.formats.lines import Lines, uncommented
from klondike.core.formats.numbers import (
    NAMED,
    SCIENTIFIC,
    is_plain_number,
    read_named,
    read_number,
)
from klondike.core.formats.shuffles import SHUFFLES
from klondike.core.formats.spellings import respelt
from klondike.core.formats.typed_cards import count_cards, read_cards, words_of

_CAPTION = re.compile(r"deal +([0-9]{1,19}) *:(?=.)", re.I)
# A quoted cell, perhaps as the formula `="..."`; else a word, perhaps after its program's name.
_ITEM = re.compile(
    rf"""=?"([^"]*)"|((?:deal[ :]+|(?:{"|".join(SHUFFLES)}) *: *)?[^\s,;"]+)""", re.I
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+)")
_THREE_DIGIT_LIST = re.compile(r"[1-9][0-9]{2}(?: [1-9][0-9]{2})+")
_DIGITS = re.compile(r"[0-9]+")


def read_free_line(line: str, lines: Lines) -> list[Entry]:
    """The deals on a line. A deck that the line begins is read on from the lines after it."""
    if code := DEAL_CODE.fullmatch(line):
        return [_with_rules(entry, code) for entry in read_free_line(code["deal"], lines)]
    if caption := _CAPTION.match(line):
        deck = _read_cards(words_of(line[caption.end() :]), lines)
        number = read_number(caption[1])
        # With other cards than that deal's, the number only counts the decks in the file.
        return [Entry(number if numbered_deal(number).deck == deck else deck)]
    words = words_of(line.lstrip("="))
    if count_cards(words):
        return [Entry(_read_cards(words, lines))]
    if _is_digit_deck(words):
        return [Entry(read_digits_on("".join(words), lines))]
    if SCIENTIFIC.fullmatch(line):
        return [Entry(read_number(line))]
    if _THOUSANDS.fullmatch(line) and not _THREE_DIGIT_LIST.fullmatch(line):
        raise BadInput(
            f"{quoted(line)} may be one deal number or several: write one without separators, "
            "or several with a comma and a space between them."
        )
    items = [(cell or word).strip() for cell, word in _ITEM.findall(line)]
    for item in items[1:]:
        if re.fullmatch(r"0[0-9]{1,2}", item) and not items[0].startswith("0"):
            raise BadInput(f"{quoted(line)} is not a whole deal number or a list of them.")
    entries = [read_single(item) for item in items if item]
    if len({isinstance(entry.content, int) for entry in entries if not entry.label}) > 1:
        raise unheaded_table()
    return entries


def unheaded_table() -> BadInput:
    return BadInput(
        "This looks like a table, and it is not clear which column holds the deals: "
        "head that column `deal`, or write one deal a line."
    )


def read_single(text: str) -> Entry:
    """One deal that fills a cell: a number of ours or of another program, or a whole deck."""
    if is_plain_number(text):
        return Entry(int(text))
    text = respelt(text.removeprefix("=").strip("\"' \t"))
    if code := DEAL_CODE.fullmatch(text):
        return _with_rules(read_single(code["deal"]), code)
    if named := NAMED.fullmatch(text):
        return read_named(named)
    words = words_of(text)
    if count_cards(words):
        return Entry(checked_deck(read_cards(words)))
    if _is_digit_deck(words):
        return Entry(read_digits("".join(words)))
    if re.match(r"[-+.]?[0-9]", text):
        return Entry(read_number(text))
    raise BadInput(
        f"{quoted(text)} is not a deal: write a deal number, the 52 cards, or a number after "
        f"one of {', '.join(f'{program}:' for program in SHUFFLES)}"
    )


def _with_rules(entry: Entry, code: re.Match[str]) -> Entry:
    """The rules at the end of a line are for each deal on it that has none of its own."""
    rules = coded_rules(code)
    return entry if entry.draw else replace(entry, draw=rules.draw, passes=rules.passes)


def _is_digit_deck(words: list[str]) -> bool:
    """One long run of digits, or many in a row that are each a card's three."""
    if not words or not all(map(_DIGITS.fullmatch, words)):
        return False
    if all(len(word) == 3 for word in words):
        codes = sum(word in CARD_OF_CODE for word in words)
        return codes >= max(10, 0.8 * len(words))
    whole_decks = len(words) > 1 and any(len(word) == DECK_DIGITS for word in words)
    return len(words[0]) >= FEWEST_DECK_DIGITS and not whole_decks


def read_digits_on(digits: str, lines: Lines) -> Deck:
    """A digit string, which may be wrapped over the lines that follow."""
    while len(digits) < DECK_DIGITS and (line := lines.next_filled()) is not None:
        more = "".join(words_of(uncommented(line)))
        ends_deck = len(digits + more) == DECK_DIGITS
        goes_on = FEWEST_DECK_DIGITS <= len(more) < DECK_DIGITS - len(digits)
        if not (_DIGITS.fullmatch(more) and (ends_deck or goes_on)):
            lines.put_back(line)
            break
        digits += more
    return read_digits(digits)


def _read_cards(words: list[str], lines: Lines) -> Deck:
    cards = read_cards(words)
    sizes = [len(cards)]
    while len(cards) < len(CARDS) and (line := lines.next_filled()) is not None:
        words = words_of(uncommented(line))
        count = count_cards(words)
        if not count or (count > len(CARDS) // 2 and len(cards) + count > len(CARDS)):
            lines.put_back(line)
            break
        cards += read_cards(words)
        sizes.append(count)
    deck = checked_deck(cards)
    if COLUMN_SIZES in (sizes[:7], sizes[-7:]) or sizes[1:] == COLUMN_SIZES[::-1]:
        raise BadInput(
            "These lines look like piles, but a deck is read in dealing order. To give piles, "
            "write `Talon:` and the stock first, then a line for each column."
        )
    return deck
