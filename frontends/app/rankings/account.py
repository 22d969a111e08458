"""A library's account on a rankings server. Every method here waits on the network but `status`."""

from pathlib import Path
from types import NoneType
from typing import Any

from msgspec import Struct

from klondike.core.errors import BadInput, KlondikeError
from klondike.events.export import write_export
from klondike.frontends.app.rankings import messages
from klondike.frontends.app.rankings.connection import (
    Connection,
    Refused,
    checked_server,
    exposes_passwords,
)
from klondike.store import outbox
from klondike.store.credentials import (
    Credentials,
    forget_credentials,
    load_credentials,
    save_credentials,
)
from klondike.store.database import Database
from klondike.store.log import read_log

NOT_SIGNED_IN = "You are not signed in: use `klondike login --server URL`."


class PlainHttp(BadInput):
    """Nothing was sent. Ask the player, and call again with `allow_http=True`."""


class Status(Struct, frozen=True):
    """All that may be shown about an account: it holds no secret."""

    signed_in: bool = False
    server: str | None = None
    name: str | None = None
    points: int | None = None
    ranks: list[messages.Rank] = []
    waiting: int = 0
    refused: dict[str, str] = {}
    problem: str | None = None


class Account:
    def __init__(self, database: Database, library: Path | None = None) -> None:
        """`library` is the path signed in from, where `database` stands in for a missing file."""
        self._database, self._library = database, library or database.path
        self._profile: messages.Profile | None = None
        self._problem: str | None = None

    def status(self) -> Status:
        """What is known without the network. Points and ranks are those of the last `sync`."""
        saved, profile = load_credentials(self._library), self._profile
        if saved is None:
            return Status()
        return Status(
            signed_in=saved.token is not None,
            server=saved.server,
            name=saved.name,
            points=profile.points if profile else None,
            ranks=profile.ranks if profile else [],
            waiting=len(outbox.waiting(self._database, saved.server, saved.name)),
            refused=outbox.refusals(self._database, saved.server, saved.name),
            problem=self._problem if saved.token else "The sign-in has ended: sign in again.",
        )

    def sign_in(
        self, server: str, name: str, password: str, *, new: bool = False, allow_http: bool = False
    ) -> None:
        """Sign in, after registering the name if `new`. It sends no wins: `sync` does."""
        server = checked_server(server)
        check_encrypted(server, allow_http)
        form = messages.SignIn(name, password)
        with Connection(server) as connection:
            if new:
                connection.ask("POST /v1/accounts", dict, form)
            token = connection.ask("POST /v1/tokens", messages.Token, form).token
        with Connection(server, token) as connection:
            profile = connection.ask("GET /v1/account", messages.Profile)
        # The account may be new under an old name, or the server restored from a backup.
        outbox.forget_answers(self._database, server, profile.name)
        replaced = load_credentials(self._library)
        save_credentials(self._library, Credentials(server, profile.name, token))
        self._profile, self._problem = profile, None
        _revoke(replaced)

    def sign_out(self) -> bool:
        """Forget the token here. False if the server could not be told to revoke it."""
        saved = load_credentials(self._library)
        self._forget()
        return _revoke(saved)

    def change_password(self, old: str, new: str, *, allow_http: bool = False) -> None:
        """It signs every other machine out."""
        saved = self._signed_in()
        check_encrypted(saved.server, allow_http)
        with Connection(saved.server, saved.token) as connection:
            form = messages.PasswordChange(old, new)
            token = connection.ask("PUT /v1/account/password", messages.Token, form).token
        save_credentials(self._library, Credentials(saved.server, saved.name, token))

    def delete(self, password: str, *, allow_http: bool = False) -> None:
        """Delete the account and its scores from the server. The library keeps its games."""
        saved = self._signed_in()
        check_encrypted(saved.server, allow_http)
        with Connection(saved.server, saved.token) as connection:
            connection.ask("DELETE /v1/account", NoneType, messages.Confirmation(password))
        self._forget()

    def sync(self) -> bool:
        """Send the waiting wins and fetch the ranks. False if it should be tried again later."""
        saved = load_credentials(self._library)
        if saved is None or saved.token is None:
            return True
        try:
            with Connection(saved.server, saved.token) as connection:
                for game in outbox.waiting(self._database, saved.server, saved.name):
                    self._submit(connection, saved, game)
                self._profile = connection.ask("GET /v1/account", messages.Profile)
        except KlondikeError as error:
            if not _ends_sign_in(error):
                self._problem = str(error)
                return False
            if load_credentials(self._library) == saved:
                save_credentials(self._library, Credentials(saved.server, saved.name, None))
        self._problem = None
        return True

    def rankings(self, draw: int, server: str | None = None, **query: Any) -> messages.Rankings:
        """A page of the global rankings of the given server, or the one signed in to."""
        server = checked_server(server) if server else self._signed_in().server
        with Connection(server) as connection:
            return connection.ask(f"GET /v1/rankings/{draw}", messages.Rankings, **query)

    def _submit(self, connection: Connection, saved: Credentials, game: str) -> None:
        export, refusal = write_export(read_log(self._database, game)).encode(), None
        try:
            connection.ask("POST /v1/games", messages.Accepted, export)
        except Refused as error:
            if _ends_sign_in(error):
                raise
            refusal = str(error)
        outbox.record_answer(self._database, saved.server, saved.name, game, refusal)

    def _signed_in(self) -> Credentials:
        saved = load_credentials(self._library)
        if saved is None or saved.token is None:
            raise BadInput(NOT_SIGNED_IN)
        return saved

    def _forget(self) -> None:
        forget_credentials(self._library)
        self._profile = self._problem = None


def check_encrypted(server: str, allow_http: bool) -> None:
    if exposes_passwords(server) and not allow_http:
        raise PlainHttp(
            f"Warning: {server} is plain HTTP, so anyone on the network could read the password."
        )


def _revoke(saved: Credentials | None) -> bool:
    """False if the token may still be good, as the server could not be told."""
    if saved and saved.token:
        try:
            with Connection(saved.server, saved.token) as connection:
                connection.ask("DELETE /v1/tokens", NoneType)
        except KlondikeError as error:
            return isinstance(error, Refused)
    return True


def _ends_sign_in(error: KlondikeError) -> bool:
    return isinstance(error, Refused) and error.status == 401
