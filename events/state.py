"""Everything that a game's events add up to."""

from collections.abc import Iterator

from msgspec import Struct

from klondike.core.cards import Card
from klondike.core.deals import Deal
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.events.facts import Mover


class Step(Struct, frozen=True):
    """A move that can be undone or redone. Steps link up, so that each event costs the same."""

    move: Move
    by: Mover
    before: Position
    lowered_before: frozenset[Card]
    below: "Step | None"

    def __iter__(self) -> Iterator["Step"]:
        step: Step | None = self
        while step is not None:
            yield step
            step = step.below

    # The generated methods would recurse once for each move of a long game.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and self._flat() == other._flat()

    def __repr__(self) -> str:
        return f"<Step {self.move}>"

    def _flat(self) -> list[tuple[object, ...]]:
        return [(step.move, step.by, step.before, step.lowered_before) for step in self]


class Setup(Struct, frozen=True):
    """What the first event fixes."""

    game: str
    deal: Deal
    opening: Position
    started_at: str
    forked_from: str | None


class GameState(Struct):
    """A game after event `seq`. Only the fold sets its fields, and only on a copy of its own."""

    setup: Setup
    player: str
    position: Position
    seq: int
    at: str
    hash: str

    # Of the attempt.
    selection: Card | None = None
    done: Step | None = None
    undone: Step | None = None
    lowered: frozenset[Card] = frozenset()  # taken off a foundation and not yet put back
    move_count: int = 0
    clock: int = 0
    begun: bool = False
    running: bool = False
    paused: bool = False

    # Of the whole game: a restart does not wash out help.
    attempt: int = 1
    attempts_played: int = 0
    hints: int = 0
    ranked: bool = True
    solution_shown: bool = False
    score: int | None = None

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def line(self) -> list[Move]:
        """The attempt's moves, without the undone ones."""
        return [step.move for step in self.done or ()][::-1]

    @property
    def can_undo(self) -> bool:
        return self.done is not None and not self.won

    @property
    def can_redo(self) -> bool:
        return self.undone is not None and not self.won

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game {self.setup.game} after event {self.seq}, move {self.move_count}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
