"""The table's side of the global rankings. Only `close` may be called on the path of a tap."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from klondike.frontends.table import inputs
from klondike.frontends.table.views import AccountLabel, GlobalRank
from klondike.store.database import Database

if TYPE_CHECKING:
    from klondike.frontends.app.rankings.account import Account
    from klondike.frontends.app.rankings.uploader import Courier


class Membership:
    def __init__(self, database: Database, on_change: Callable[[], None]) -> None:
        self._database, self._on_change = database, on_change
        self.label = AccountLabel()

    def sync(self) -> None:
        """Have any waiting wins sent and the ranks fetched, now or when the server is back."""
        self._relabel()
        if self.label.signed_in:
            self._courier.wake()

    def change(self, wish: inputs.AccountWish) -> str | None:
        """Returns a warning for the player, if there is one."""
        from klondike.frontends.app.rankings.account import PlainHttp

        account, warning = self._account, None
        try:
            match wish:
                case inputs.SignIn(server, name, register, despite_plain_http=allowed):
                    account.sign_in(server, name, wish.password, new=register, allow_http=allowed)
                case inputs.ChangePassword(new_password, despite_plain_http=allowed):
                    account.change_password(wish.password, new_password, allow_http=allowed)
                case inputs.DeleteAccount(despite_plain_http=allowed):
                    account.delete(wish.password, allow_http=allowed)
                case inputs.SignOut():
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
