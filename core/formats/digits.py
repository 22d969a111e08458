"""The digit strings of Klondike-Solver and MinimalKlondike: three digits a card."""

from klondike.core.cards import CARDS, RANK, SUIT
from klondike.core.deals import Deck, checked_deck
from klondike.core.errors import BadInput

_CODES = {card: f"{RANK[card]:02}{SUIT[card] + 1}" for card in CARDS}
CARD_OF_CODE = {code: card for card, code in _CODES.items()}

DECK_DIGITS = 3 * len(CARDS)
# A run of digits as long as this was meant as a deck, not as a deal number.
FEWEST_DECK_DIGITS = 24


def read_digits(digits: str) -> Deck:
    if len(digits) != DECK_DIGITS:
        cards, spare = divmod(len(digits), 3)
        message = f"The deck is damaged: its {len(digits)} digits hold {cards} cards"
        message += f" and {spare} more digit{'s' * (spare - 1)}" if spare else ""
        message += f", and 52 cards take {DECK_DIGITS}."
        if len(digits) == DECK_DIGITS - 1 and f"0{digits[:2]}" in CARD_OF_CODE:
            message += " A leading zero may have been dropped."
        raise BadInput(message)
    codes = [digits[start : start + 3] for start in range(0, DECK_DIGITS, 3)]
    for place, code in enumerate(codes, 1):
        if code not in CARD_OF_CODE:
            raise BadInput(
                f"The deck is damaged: card {place} is {code}, "
                "which is not a rank from 01 to 13 and a suit from 1 to 4."
            )
    return checked_deck(CARD_OF_CODE[code] for code in codes)


def write_digits(deck: Deck) -> str:
    return "".join(_CODES[card] for card in deck)
