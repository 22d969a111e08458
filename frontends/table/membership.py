"""The table's side of the global rankings. Only `label_for` and `close` must be quick."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from klondike.frontends.app.library import Library
from klondike.frontends.table import rankings_messages as messages
from klondike.frontends.table.rankings_messages import AccountLabel, GlobalRank
from klondike.frontends.table.views import row_of
from klondike.store import results

if TYPE_CHECKING:
    from klondike.frontends.app.rankings.account import Account
    from klondike.frontends.app.rankings.uploader import Courier

_BOARD_ROWS = 10


class Membership:
    def __init__(self, library: Library, on_change: Callable[[], None]) -> None:
        self._library, self._database, self._on_change = library, library._database, on_change
        self.label = AccountLabel()

    def label_for(self, game: str) -> AccountLabel:
        """What a view of this game says of the account."""
        return self.label

    def answer(self, request: messages.RankingsRequest) -> object:
        match request:
            case messages.Leaderboard(draw, without_hints):
                rows = results.leaderboard(
                    self._database, draw, _BOARD_ROWS, without_hints=without_hints
                )
                points = results.total_points(self._database, self._library.player)
                return messages.Standings([row_of(row) for row in rows], points)
            case messages.Statistics():
                return self._library.stats()
        return self._change(request)

    def sync(self) -> None:
        """Have any waiting wins sent and the ranks fetched, now or when the server is back."""
        self._relabel()
        if self.label.signed_in:
            self._courier.wake()

    def _change(self, wish: messages.AccountWish) -> str | None:
        """Returns a warning for the player, if there is one."""
        from klondike.frontends.app.rankings.account import PlainHttp

        account, warning = self._account, None
        try:
            match wish:
                case messages.SignIn(server, name, register, despite_plain_http=allowed):
                    account.sign_in(server, name, wish.password, new=register, allow_http=allowed)
                case messages.ChangePassword(new_password, despite_plain_http=allowed):
                    account.change_password(wish.password, new_password, allow_http=allowed)
                case messages.DeleteAccount(despite_plain_http=allowed):
                    account.delete(wish.password, allow_http=allowed)
                case messages.SignOut():
                    if not account.sign_out():
                        warning = "You are signed out here, but the server could not be told."
        except PlainHttp as unsent:
            return str(unsent)
        self.sync()
        return warning

    def close(self) -> None:
        if "_courier" in vars(self):
            self._courier.close()

    @cached_property
    def _account(self) -> "Account":
        from klondike.frontends.app.rankings.account import Account

        return Account(self._database)

    @cached_property
    def _courier(self) -> "Courier":
        from klondike.frontends.app.rankings.uploader import Courier

        return Courier(self._account, self._relabel)

    def _relabel(self) -> None:
        status = self._account.status()
        label = AccountLabel(
            signed_in=status.signed_in,
            server=status.server,
            name=status.name,
            points=status.points,
            ranks=tuple(GlobalRank(rank.draw, rank.rank, rank.players) for rank in status.ranks),
            waiting=status.waiting,
            problem=status.problem or next(reversed(status.refused.values()), None),
        )
        if label != self.label:
            self.label = label
            self._on_change()
