"""Cards as people type them in a row."""

import re

from klondike.core.cards import RANK, Card, parse_card

_CARD = r"(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤]"
CARD = re.compile(_CARD, re.I | re.A)
_RUN = re.compile(f"(?:{_CARD})+", re.I | re.A)
_WORD = re.compile(r"""[^\s,;|"'()\[\]]+""")


def words_of(text: str) -> list[str]:
    """Split at spaces, commas, semicolons and tabs, dropping quotes and list brackets."""
    return _WORD.findall(text)


def count_cards(words: list[str]) -> int:
    return sum(len(CARD.findall(word)) for word in words if _RUN.fullmatch(word))


def read_cards(words: list[str]) -> list[Card]:
    """The cards in some words, which may also be run together: `7H8S`."""
    cards = []
    for word in words:
        if word in RANK:
            cards.append(word)
        else:
            cards += map(parse_card, CARD.findall(word) if _RUN.fullmatch(word) else [word])
    return cards
