"""What Past games, the replay and the review ask of Python."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from klondike.frontends.table.inputs import Input

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]


class Games(Input, frozen=True):
    offset: _Count = 0


class Replay(Input, frozen=True):
    """One frame of a game's replay. The first call, with `seq` 0, reads the log afresh."""

    game: str
    seq: _Count = 0


class Outlooks(Input, frozen=True):
    game: str


class Review(Input, frozen=True):
    game: str


class Open(Input, frozen=True):
    game: str


class Retry(Input, frozen=True):
    """Go on from the last winnable position of the game just reviewed."""

    game: str


Question: TypeAlias = Games | Replay | Outlooks | Review | Open | Retry
