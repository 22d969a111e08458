"""Which move to try first. The order changes the effort, never the verdict.

The weights are rounded from a logistic fit of which moves keep a win; see docs/solver.md.
"""

from klondike.solver.jit.bits import count, lowest_index
from klondike.solver.jit.cards import (
    INDEXES,
    both,
    children,
    either,
    first_gaps,
    parents,
    suit_up_to,
    twins,
    uncovered,
)
from klondike.solver.jit.compiling import internal
from klondike.solver.jit.records import Records
from klondike.solver.search.branching import Branch
from klondike.solver.search.model import Game, Layout, State, loose_cards
from klondike.solver.search.transpositions import HASH_BITS, scramble

# Any move.
_EACH_STICKY_LINK = -75
_EACH_TAKE_BACK = -20
_GOES_UP = 50
_LETS_ANCHOR_UP = 50
_TAKES_TWINS_ONLY_HOST = -75
# A move of an anchor.
_ANCHOR = 70
_EACH_BURIED_CARD = 18
_EACH_BURIED_CARD_NEEDED = 28  # Next for a foundation, or able to give the anchor a way out.
_TURNS_UP_PLAYABLE = 45
_TURNS_UP_HOST_OF_ANCHOR = 55
# A move from the ordered talon.
_FROM_TALON = -45
_EACH_EARLIER_CARD = 2
_OUT_OF_STEP = 35  # The next pass will not offer this card.
_HOSTS_ANCHOR = 100
_TWIN_ALREADY_UNCOVERED = -50

_NOISE_LEVELS = (100, 200, 400, 800)  # Runs take them in turn.


@internal
def score_branches(
    layout: Layout,
    game: Game,
    state: State,
    branches: Records[Branch],
    first: int,
    end: int,
    seed: int,
) -> None:
    """Score `branches[first:end]`. A seed other than 0 adds noise."""
    anchors = state.anchors
    loose = loose_cards(state.unmoved, state.foundations)
    on_top = uncovered(loose, anchors)
    ready = first_gaps(state.foundations | (state.unmoved & game.lazy))
    playable = children(on_top) | ready
    wanted_hosts = parents(either(anchors)) & ~on_top
    contested = twins(state.unmoved & ~game.lazy) & ~children(both(loose | anchors))
    noise = _NOISE_LEVELS[seed % len(_NOISE_LEVELS)]

    for place in range(first, end):
        branch = branches[place]
        card, index = branch.card, lowest_index(branch.card)
        score = _EACH_STICKY_LINK * count(state.unmoved & ~branch.unmoved & ~game.free)
        score += _EACH_TAKE_BACK * count(state.foundations & ~branch.foundations)
        built = 0 if branch.to_foundation else card
        if built:
            score += _TAKES_TWINS_ONLY_HOST * count(card & contested)
        else:
            score += _GOES_UP + _LETS_ANCHOR_UP * count(card << 1 & anchors)

        if card & anchors:
            buried, turned = layout.buried[index], layout.beneath[index]
            needed = ready | parents(either(card)) | suit_up_to(card)
            score += _ANCHOR + _EACH_BURIED_CARD * count(buried)
            score += _EACH_BURIED_CARD_NEEDED * count(buried & needed)
            score += _TURNS_UP_PLAYABLE * count(turned & playable)
            score += _TURNS_UP_HOST_OF_ANCHOR * count(turned & wanted_hosts)
        elif card & state.unmoved:
            earlier = count(state.talon & (layout.place[index] - 1))
            score += _FROM_TALON + _EACH_EARLIER_CARD * earlier + _OUT_OF_STEP * (earlier % 3 != 2)
            score += _HOSTS_ANCHOR * count(built & wanted_hosts)
            score += _TWIN_ALREADY_UNCOVERED * count(built & on_top)

        if seed:
            # A run likes or dislikes a move throughout, which varies more than fresh noise at
            # each position. A smaller part tells apart the move's chains of links.
            liking = scramble(2 * (seed * INDEXES + index) + branch.to_foundation)
            score += (liking + scramble(liking + branch.unmoved) // 4) * noise >> HASH_BITS
        branch.score = score
