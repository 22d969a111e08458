"""What Scores and the account ask of Python, and what each view says of the account."""

from typing import TypeAlias

from msgspec import Struct

from klondike.frontends.table.inputs import Input, Mode


class Leaderboard(Input, frozen=True):
    draw: Mode
    without_hints: bool = False


class Statistics(Input, frozen=True):
    pass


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


AccountWish: TypeAlias = SignIn | SignOut | ChangePassword | DeleteAccount
RankingsRequest: TypeAlias = Leaderboard | Statistics | AccountWish


class Standings(Struct, frozen=True):
    rows: list[dict[str, object]]
    points: int


class GlobalRank(Struct, frozen=True):
    draw: int
    rank: int
    players: int


class AccountLabel(Struct, frozen=True):
    """`waiting` counts the wins that have yet to reach the server."""

    signed_in: bool = False
    server: str | None = None
    name: str | None = None
    points: int | None = None
    ranks: tuple[GlobalRank, ...] = ()
    waiting: int = 0
    problem: str | None = None
