"""The memory of one solve, and the calls into compiled code."""

from contextlib import suppress

import numpy as np

from klondike.core.position import Position
from klondike.solver.jit.records import Records, new_records
from klondike.solver.search.branching import Branch
from klondike.solver.search.depth_first import OUT_OF_POSITIONS, OUT_OF_ROOM, explore
from klondike.solver.search.model import Game, Layout
from klondike.solver.search.packing import load_position
from klondike.solver.search.path import Frame, Member, Run
from klondike.solver.search.tracing import STEPS, Step, trace
from klondike.solver.search.transpositions import copy_rows

_ROW_BYTES = 16
_MOST_ROWS = 2**31 - 1  # A hash of 32 bits is scaled to a row within a signed word.
_ROWS_PER_POSITION = 2
_GROWTH = 2


class Workspace:
    """Serves one solve at a time. Only the table is large, and it grows with the search."""

    def __init__(self) -> None:
        self.positions = 0
        self._memory = 0
        self._runs = new_records(Run, 1)
        # Far more than a path can need. Should one fill all the same, the answer is OUT_OF_ROOM.
        self._frames = new_records(Frame, 1 << 11)
        self._branches = new_records(Branch, 1 << 16)
        self._members = new_records(Member, 1 << 14)
        self._steps = np.zeros(1 << 17, np.uint8)
        self.drop_table()

    def load(self, position: Position, games: Records[Game], prunings: int, memory: int) -> None:
        """Begin a solve. The table will never take more than `memory` bytes, even as it grows."""
        self.positions, self._memory = 0, memory
        self.drop_table()
        self._games = games.copy()
        self._layouts = new_records(Layout, 1)
        self._layouts[0].prunings = prunings
        load_position(position, self._layouts, self._games, self._frames)

    def drop_table(self) -> None:
        self._table = np.zeros((1, 2), np.int64)

    def run(self, allowance: int, seed: int) -> int:
        """Search again from the root, for at most `allowance` more positions."""
        room = self._make_room(self.positions + allowance) - self.positions
        outcome, positions = explore(
            self._layouts,
            self._runs,
            self._games,
            self._frames,
            self._branches,
            self._members,
            self._table,
            min(allowance, room),
            seed,
        )
        self.positions += positions
        return OUT_OF_ROOM if room < allowance and outcome == OUT_OF_POSITIONS else outcome

    def winning_steps(self) -> list[Step]:
        """The steps of the win that the last run found."""
        end = trace(
            self._layouts, self._runs, self._games, self._frames, self._branches, self._steps
        )
        return [STEPS[code] for code in self._steps[:end].tobytes()]

    def _make_room(self, positions: int) -> int:
        """Grow the table as far as needed and allowed. Returns the positions that it can hold."""
        rows, needed = len(self._table), positions * _ROWS_PER_POSITION
        if needed > rows:
            most = min(self._memory // _ROW_BYTES - rows, _MOST_ROWS)
            size = max(needed, rows * _GROWTH)
            # With no memory for a step after this one, take all there is now.
            size = most if size * 3 > most else size
            if size > rows:
                with suppress(MemoryError):
                    larger = np.zeros((size, 2), np.int64)
                    copy_rows(self._table, larger)
                    self._table = larger
        return len(self._table) // _ROWS_PER_POSITION
