"""The memory of one solve, and the calls into compiled code."""

from typing import NamedTuple

import numpy as np

from klondike.core.cards import KING, RANK, Card, card_of
from klondike.core.position import Position
from klondike.solver.kernel.cards import BIT, INDEX
from klondike.solver.kernel.exploring import FRAME, OUT_OF_ROOM, explore
from klondike.solver.kernel.model import GAME, LAYOUT, MOVE, NO_TALON_CARD, TALON_SIZE
from klondike.solver.kernel.table import ROW_BYTES, copy_rows
from klondike.solver.kernel.tracing import GOES_UP, trace

_STEPS = {
    index + GOES_UP * goes_up: (card, goes_up)
    for card, index in INDEX.items()
    for goes_up in (False, True)
}


class Workspace:
    def __init__(self) -> None:
        self.layouts = np.zeros(1, LAYOUT)
        self.games = np.zeros(512, GAME)
        self.frames = np.zeros(1024, FRAME)
        self.moves = np.zeros(1 << 16, MOVE)
        self.circles = np.zeros(1 << 14, np.int64)
        self.steps = np.zeros(1 << 16, np.int64)

    def load(self, position: Position, rules: int, budget: int, memory: int) -> None:
        self.budget, self.memory, self.positions = budget, memory, 0
        self.table = np.zeros((1, 2), np.int64)
        self.game_count = 0
        self.runs = 0
        self.talon = cards = position.waste + position.stock
        place, beneath, buried = [0] * 64, [0] * 64, [0] * 64
        bits = [BIT[card] for card in cards]
        for n, card in enumerate(cards):
            place[INDEX[card]] = 1 << n
        home = sum(bits)
        feet = anchors = 0
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            if not column or (not hidden and RANK[column[0]] == KING):
                continue
            below = pile = 0
            for card in column[: hidden + 1]:
                beneath[INDEX[card]], buried[INDEX[card]] = below, pile
                below = BIT[card]
                pile |= below
            feet |= BIT[column[0]]
            anchors |= below
            home |= pile
        up = sum(
            BIT[card_of(1, suit)] * ((1 << height) - 1)
            for suit, height in enumerate(position.foundations)
        )
        self.layouts[0] = (
            position.draw,
            feet,
            rules,
            bits + [0] * (TALON_SIZE - len(bits)),
            place,
            beneath,
            buried,
        )
        size, step = len(cards), position.draw
        tops = {*range(len(position.waste), size, step), *range(0, size, step), size} - {0}
        self.root = (
            home,
            up,
            anchors,
            (1 << size) - 1,
            sum(1 << top - 1 for top in tops) | NO_TALON_CARD,
        )
        self.bits = bits

    def add_game(self, prefix, free, weights, guard=0, patience=0) -> int:
        lazy = sum(self.bits[prefix:])
        ordered = (1 << prefix) - 1
        self.games[self.game_count] = (ordered, lazy, free & lazy, guard, patience, weights)
        if not self.game_count:
            home, up, anchors, talon, reach = self.root
            self.frames[0] = (
                home,
                up,
                anchors,
                talon & ordered,
                reach & (ordered | NO_TALON_CARD),
                0,
                0,
                0,
                0,
                0,
                0,
            )
        self.game_count += 1
        return self.game_count - 1

    def run(self, game: int, allowance: int, noise: int) -> int:
        allowance = min(allowance, self.budget - self.positions)
        rows = len(self.table)
        while (self.positions + allowance) * 3 // 2 >= rows:
            rows *= 4
        if rows > len(self.table):
            if (rows + len(self.table)) * ROW_BYTES > self.memory:
                return OUT_OF_ROOM
            larger = np.zeros((rows, 2), np.int64)
            copy_rows(self.table, larger)
            self.table = larger
        self.runs += 1
        outcome, positions, self.depth = explore(
            self.layouts,
            self.games,
            self.frames,
            self.moves,
            self.circles,
            self.table,
            game,
            allowance,
            noise,
            self.runs * 0x9E3779B97F4A7 & (2**62 - 1),
        )
        self.positions += positions
        return outcome

    def winning_steps(self) -> list[tuple[Card, bool]]:
        end = trace(self.layouts, self.games, self.frames, self.moves, self.depth, self.steps)
        return [_STEPS[step] for step in self.steps[:end].tolist()]
