"""`register`, `login`, `logout`, `account` and `rankings`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from klondike.core.errors import BadInput, printable
from klondike.frontends.cli.options import db_option, draw_option, json_option, print_json, say

if TYPE_CHECKING:
    from klondike.frontends.app.rankings.account import Account

_allow_http_option = click.option(
    "--allow-http", is_flag=True, help="Send the password even over plain HTTP to another machine."
)


def _sign_in_options(command: Callable[..., Any]) -> Callable[..., Any]:
    server = click.option("--server", metavar="URL", required=True, help="The rankings server.")
    name = click.option("--name", help="Your name there. Default: ask.")
    return server(name(_allow_http_option(db_option(json_option(command)))))


@click.command("register")
@_sign_in_options
def register_command(**options: Any) -> None:
    """Make an account on a rankings server, and sign in.

    The password is asked for, or read as a line of standard input.

    Example: klondike register --server https://cards.example.org --name Ada
    """
    _sign_in(new=True, **options)


@click.command("login")
@_sign_in_options
def login_command(**options: Any) -> None:
    """Sign in to a rankings server, and send your ranked wins.

    The password is asked for, or read as a line of standard input.

    Example: klondike login --server https://cards.example.org --name Ada
    """
    _sign_in(new=False, **options)


@click.command("logout")
@db_option
def logout_command(db: str | None) -> None:
    """Sign out, and revoke the token.

    Example: klondike logout
    """
    account = _account(db, create=False)
    if account.status().server is None:
        say("You were not signed in.")
    elif account.sign_out():
        say("Signed out.")
    else:
        say(
            "Signed out here. The server could not be reached, so the token lasts until it expires."
        )


@click.command("account")
@click.option("--change-password", is_flag=True, help="Also signs other machines out.")
@click.option("--delete", is_flag=True, help="Delete the account and its scores from the server.")
@_allow_http_option
@db_option
@json_option
def account_command(
    change_password: bool, delete: bool, allow_http: bool, db: str | None, as_json: bool
) -> None:
    """Send waiting wins, show your ranks, or change your account.

    Example: klondike account --change-password
    """
    from klondike.frontends.app.rankings.account import NOT_SIGNED_IN

    account = _account(db, create=False)
    server = account.status().server
    if server is None:
        raise BadInput(NOT_SIGNED_IN)
    if change_password and delete:
        raise BadInput("Give --change-password or --delete, not both.")
    if change_password or delete:
        _confirm_transport(server, allow_http)
    if change_password:
        old, new = _ask("Password", secret=True), _ask("New password", secret=True, twice=True)
        account.change_password(old, new, allow_http=True)
        say("The password is changed.")
    elif delete:
        account.delete(
            _ask("Password, to delete the account for good", secret=True), allow_http=True
        )
        say("The account and its scores are deleted. Your library is untouched.")
    elif not _sync(account, as_json):
        raise click.exceptions.Exit(1)


@click.command("rankings")
@draw_option()
@click.option("--server", metavar="URL", help="Default: the one you are signed in to.")
@click.option("--deal", type=int, metavar="N", help="Only wins of this deal.")
@click.option("--daily", is_flag=True, help="Only wins of today's deal.")
@click.option("--no-hints", is_flag=True, help="Only games won without hints.")
@click.option("--page", type=int, metavar="N", help="Fifty players a page.")
@db_option
@json_option
def rankings_command(
    draw: int, daily: bool, no_hints: bool, db: str | None, as_json: bool, **query: Any
) -> None:
    """Show a server's rankings of a mode.

    Example: klondike rankings --draw 3 --daily
    """
    from klondike.frontends.cli.results import show_standings

    query |= {"daily": "today" if daily else None, "hints": "none" if no_hints else None}
    page = _account(db, create=False).rankings(draw, **query)
    if page.players and not page.rankings:
        raise BadInput(f"The last page is {-(-page.players // page.per_page)}.")
    show_standings(page.rankings, draw, as_json, lambda entry: entry.name)


def _account(db: str | None, create: bool) -> "Account":
    from klondike.frontends.app.library import Library
    from klondike.frontends.app.rankings.account import Account
    from klondike.frontends.cli.sources import library_or_empty
    from klondike.store.location import library_path

    library = Library(db) if create else library_or_empty(db)
    return Account(library._database, library_path(db))


def _sign_in(
    new: bool, server: str, name: str | None, allow_http: bool, db: str | None, as_json: bool
) -> None:
    from klondike.frontends.app.rankings.connection import checked_server

    server = checked_server(server)
    _confirm_transport(server, allow_http)
    account = _account(db, create=True)
    name = _ask("Name") if name is None else name
    password = _ask("Password", secret=True, twice=new)
    account.sign_in(server, name, password, new=new, allow_http=True)
    _sync(account, as_json)


def _confirm_transport(server: str, allow_http: bool) -> None:
    from klondike.frontends.app.rankings.account import PlainHttp, check_encrypted

    try:
        check_encrypted(server, allow_http)
    except PlainHttp as warning:
        say(str(warning))
        if not (sys.stdin.isatty() and click.confirm("Send it anyway?", err=True)):
            raise BadInput("Nothing was sent. Use https://, or add --allow-http.") from None


def _ask(what: str, secret: bool = False, twice: bool = False) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(what, hide_input=secret, confirmation_prompt=twice, err=True))
    line = sys.stdin.readline()
    if not line:
        raise BadInput(f"Standard input ended before this was given: {what}.")
    return line.rstrip("\r\n")


def _sync(account: "Account", as_json: bool) -> bool:
    account.sync()
    status = account.status()
    if as_json:
        print_json(status)
    else:
        state = "Signed in" if status.signed_in else "No longer signed in"
        lines = [f"{state} as {status.name} at {status.server}."]
        lines += [
            f"Draw {rank.draw}: rank {rank.rank} of {rank.players}, with {rank.score}."
            for rank in status.ranks
        ]
        lines += [f"Points: {status.points}."] if status.points else []
        lines += [f"Wins waiting to be sent: {status.waiting}."] if status.waiting else []
        lines += [f"Game {game} was refused: {why}" for game, why in status.refused.items()]
        click.echo("\n".join(map(printable, lines)))
    if status.problem:
        say(status.problem)
    return status.problem is None
