"""A position as a small SVG, for readers of a notebook who have no kernel."""

from klondike.core.cards import IS_RED, SUIT_SYMBOLS, Card, rank_label
from klondike.core.piles import FOUNDATION_PILES, Piles, face_up

_WIDTH, _HEIGHT, _GAP = 60, 84, 10
_DOWN_STEP, _UP_STEP, _WASTE_STEP = 8, 22, 30


def position_svg(position: Piles) -> str:
    """Draw what a player can see."""
    shapes = [_back(_left(0), _GAP) if position.stock else _slot(_left(0), _GAP)]
    shapes.append(_slot(_left(1), _GAP))
    for place, card in enumerate(position.waste[-position.draw :]):
        shapes.append(_face(card, _left(1) + place * _WASTE_STEP, _GAP))
    for place, pile in enumerate(FOUNDATION_PILES, 3):
        cards = face_up(position, pile)
        shapes.append(_face(cards[-1], _left(place), _GAP) if cards else _slot(_left(place), _GAP))

    bottom = 0
    for place, (column, hidden) in enumerate(zip(position.columns, position.hidden, strict=True)):
        left, top = _left(place), _HEIGHT + 3 * _GAP
        shapes.append(_slot(left, top))
        for depth, card in enumerate(column):
            shapes.append(_back(left, top) if depth < hidden else _face(card, left, top))
            top += _DOWN_STEP if depth < hidden else _UP_STEP
        bottom = max(bottom, top + _HEIGHT + _GAP)

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_left(7)}" height="{bottom}" '
        f'viewBox="0 0 {_left(7)} {bottom}" role="img" aria-label="A Klondike position" '
        'font-family="sans-serif" font-weight="bold">'
        f'<rect width="100%" height="100%" rx="8" fill="#17663f"/>{"".join(shapes)}</svg>'
    )


def _left(place: int) -> int:
    return _GAP + place * (_WIDTH + _GAP)


def _card_shape(left: int, top: int, fill: str, stroke: str) -> str:
    return (
        f'<rect x="{left}" y="{top}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" '
        f'fill="{fill}" stroke="{stroke}"/>'
    )


def _slot(left: int, top: int) -> str:
    return _card_shape(left, top, "#125533", "#4f9470")


def _back(left: int, top: int) -> str:
    return _card_shape(left, top, "#27478c", "#ffffff")


def _face(card: Card, left: int, top: int) -> str:
    ink, suit = "#c4161c" if IS_RED[card] else "#16181d", SUIT_SYMBOLS[card[1]] + "\ufe0e"
    return (
        _card_shape(left, top, "#fffdf8", "#8a8a8a")
        + f'<text x="{left + 3}" y="{top + 17}" font-size="14" fill="{ink}">'
        + f"{rank_label(card)}{suit}</text>"
        + f'<text x="{left + _WIDTH - 6}" y="{top + _HEIGHT - 10}" font-size="30" '
        + f'text-anchor="end" fill="{ink}">{suit}</text>'
    )
