"""Fit the weights of the search's move order, and print the table for solver/search/weights.py.

The method is SPSA. Each step shifts every weight up or down at random, solves a deal with that
shift and with its opposite, and moves towards the cheaper one. The answer is the mean over the
second half of the steps. A deal's cost is its positions plus its line's moves, which take about as
long each, to a power below one. That keeps a few hard deals from drowning out the rest.
"""

import argparse

import numpy as np

from klondike.core.deals import numbered_deal
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position
from klondike.solver.search.solve import solve_with
from klondike.solver.search.strategy import strategy_for
from klondike.solver.search.weights import WEIGHTS, pack_weights
from klondike.solver.solution import DEFAULT_MEMORY

DEALS = 30_001, 1_000_000  # No published figure is measured on these.
DEALS_A_STEP = 8
BUDGET = 20_000
POWER = 0.65
FEWEST_MOVES = 100  # About what any line needs.
SHIFT = 14
# Features that count many cards, and so need smaller shifts.
SHIFTS = {"each_earlier_card": 1.5, "each_buried": 5}
SHIFTS |= {name: 8 for name in WEIGHTS if name.endswith(("_in_reach", "_in_next_pass"))}


def table_of(weights):
    return dict(zip(WEIGHTS, map(tuple, weights.round().astype(int).tolist()), strict=True))


def cost(weights, positions):
    packed, total = pack_weights(table_of(weights)), 0
    for position in positions:
        strategy = strategy_for(position.draw, frozenset())._replace(weights=packed)
        solution = solve_with(strategy, position, BUDGET, DEFAULT_MEMORY)
        total += (solution.positions + max(len(solution.moves) - FEWEST_MOVES, 0)) ** POWER
    return total


def fit(steps, rate, random):
    weights = np.array(list(WEIGHTS.values()), float)
    sizes = np.array([[SHIFTS.get(name, SHIFT)] for name in WEIGHTS])
    history = []
    for _ in range(steps):
        shift = sizes * random.choice([-1, 1], weights.shape)
        positions = [
            opening_position(numbered_deal(number).deck, Rules(3 if number % 8 else 1))
            for number in random.integers(*DEALS, DEALS_A_STEP).tolist()
        ]
        difference = cost(weights + shift, positions) - cost(weights - shift, positions)
        weights = weights - rate * difference * shift
        history.append(weights)
    return np.mean(history[steps // 2 :], axis=0)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--steps", type=int, default=40_000)
    parser.add_argument("--rate", type=float, default=7e-5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    weights = fit(options.steps, options.rate, np.random.default_rng(options.seed))
    for name, pair in table_of(weights).items():
        print(f'    "{name}": {pair},')


if __name__ == "__main__":
    main()
