"""The weights of the move order. `tests/bench/tune_solver.py` fits them and prints this table."""

from collections.abc import Mapping, Sequence

from klondike.solver.jit.records import Records, new_records
from klondike.solver.search.ordering import Weights

# For a game with lazy cards, as in Draw 1 and every relaxation, and for a wholly ordered talon.
WEIGHTS = {
    "noise": (64, 100),
    "tried_early": (0, -30),
    "each_sticky_link": (-62, -36),
    "each_free_link": (-38, 0),
    "each_take_back": (-38, -36),
    "to_foundation": (48, 48),
    "lets_anchor_follow": (52, 30),
    "lets_dealt_card_follow": (8, 18),
    "each_dealt_child": (-16, -4),
    "takes_host_of_dealt_twin": (-54, -80),
    "takes_host_of_blocked_twin": (-26, -16),
    "takes_host_of_talon_twin": (-70, -60),
    "anchor": (62, 90),
    "empties_column": (-28, 24),
    "each_buried": (17, 27),
    "each_buried_ready": (30, 28),
    "each_buried_host": (28, 44),
    "each_buried_lower": (45, 24),
    "buries_twin": (27, 6),
    "turns_up_playable": (64, 46),
    "turns_up_host_of_anchor": (58, 42),
    "from_talon": (-40, -50),
    "each_earlier_card": (3, 1),
    "out_of_step": (32, 53),
    "in_this_pass": (0, 28),
    "each_ready_in_reach": (8, 30),
    "each_near_in_reach": (4, 9),
    "each_host_of_anchor_in_reach": (19, 13),
    "each_placeable_in_next_pass": (0, 7),
    "hosts_anchor": (105, 110),
    "hosts_host_of_anchor": (-6, 17),
    "twin_is_uncovered": (-54, -52),
    "is_king": (0, -8),
    "is_near": (-5, -14),
    "each_host_ready_or_near": (-16, -11),
}


def pack_weights(table: Mapping[str, Sequence[int]]) -> Records[Weights]:
    weights = new_records(Weights, 2)
    for name in Weights.__annotations__:
        for column, weight in enumerate(table[name]):
            setattr(weights[column], name, weight)
    return weights
