"""What a table sends."""

from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.core.cards import Card

Mode: TypeAlias = Literal[1, 3]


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


class Fetch(Input, frozen=True):
    """Asks again for whatever another thread has sent, which some notebooks do not deliver.

    `awaited` has the number of each open request, with the last part of its answer that came.
    """

    awaited: tuple[tuple[int, int], ...] = ()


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

    draw: Mode | None = None
    source: Literal["vetted", "easy", "medium", "hard", "any", "daily", "typed"] | None = None
    text: str = ""


class SetOption(Input, frozen=True):
    name: Literal["safe_up", "one_tap", "four_colours", "left_handed", "hide_clock", "light"]
    on: bool


class Rename(Input, frozen=True):
    name: str


Gesture: TypeAlias = Tap | Drop | SendUp | PickUp
Change: TypeAlias = NewDeal | SetOption | Rename
Signal: TypeAlias = Hello | Here | Away | Fetch
