"""What a table sends."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from klondike.core.cards import Card

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]
_Mode: TypeAlias = Literal[1, 3]


def _tag(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Input(Struct, frozen=True, tag=_tag):
    """Its `type` is the name of its class in snake case."""


class Hello(Input, frozen=True):
    """A client has just been drawn, and wants a fresh view."""


class Here(Input, frozen=True):
    """The client can be seen. It says so again every two seconds."""


class Away(Input, frozen=True):
    pass


class Tap(Input, frozen=True):
    """`held` is the card that the player saw picked up. With `quick`, a card that can move does."""

    pile: str
    card: Card | None = None
    held: Card | None = None
    quick: bool = False


class Drop(Input, frozen=True):
    card: Card
    pile: str


class SendUp(Input, frozen=True):
    """With no card: the last of the pile, which was still turning up when it was tapped."""

    pile: str
    card: Card | None = None


class PickUp(Input, frozen=True):
    card: Card


class Press(Input, frozen=True):
    button: Literal[
        "put_back",
        "undo",
        "redo",
        "restart",
        "pause",
        "resume",
        "hint",
        "finish",
        "rewind",
        "show_solution",
        "solution_step",
        "stop_solution",
    ]


class NewDeal(Input, frozen=True):
    """What is left out stays as it was: the mode, and the difficulty last asked for."""

    draw: _Mode | None = None
    source: Literal["vetted", "easy", "medium", "hard", "any", "daily", "typed"] | None = None
    text: str = ""


class Open(Input, frozen=True):
    game: str


class Retry(Input, frozen=True):
    """Go on from the last winnable position of the game just reviewed."""

    game: str


class SetOption(Input, frozen=True):
    name: Literal["safe_up", "one_tap", "four_colours", "left_handed", "hide_clock", "light"]
    on: bool


class Rename(Input, frozen=True):
    name: str


class Leaderboard(Input, frozen=True):
    draw: _Mode
    without_hints: bool = False


class Statistics(Input, frozen=True):
    pass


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


class _WithPassword(Input, frozen=True, kw_only=True):
    password: str
    despite_plain_http: bool = False

    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)"


class SignIn(_WithPassword, frozen=True):
    server: str
    name: str
    register: bool = False


class ChangePassword(_WithPassword, frozen=True):
    new_password: str


class DeleteAccount(_WithPassword, frozen=True):
    pass


class SignOut(Input, frozen=True):
    pass


Gesture: TypeAlias = Tap | Drop | SendUp | PickUp
Change: TypeAlias = NewDeal | Open | Retry | SetOption | Rename
Question: TypeAlias = Leaderboard | Statistics | Games | Replay | Outlooks | Review
AccountWish: TypeAlias = SignIn | SignOut | ChangePassword | DeleteAccount


class Envelope(Struct, frozen=True):
    """A client numbers its inputs from 1. `seen` is the serial of the last view that it drew.

    One that `asks` gets a reply, with any error in it; for the rest, errors show on the table.
    """

    client: str
    input: Hello | Here | Away | Gesture | Press | Change | Question | AccountWish
    n: int = 0
    seen: int = 0
    asks: bool = False
