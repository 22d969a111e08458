"""Options and output that the commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from klondike.core.errors import printable

_Command = TypeVar("_Command", bound=Callable[..., Any])

db_option = click.option(
    "--db",
    metavar="PATH",
    help="The library file. Default: KLONDIKE_DB, else your data folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def draw_option(default: int | None = 1) -> Callable[[_Command], _Command]:
    """`--draw`. With no default, leaving it out means both modes."""
    return click.option(
        "--draw",
        type=click.Choice([1, 3]),
        default=default,
        help=f"Cards turned by a draw. Default: {default or 'both modes'}.",
    )


def print_json(value: object) -> None:
    """One JSON object on one line of standard output, in UTF-8 whatever the locale."""
    import msgspec

    click.echo(msgspec.json.encode(value, enc_hook=str))


def say(message: str) -> None:
    """A message for the person, on standard error."""
    click.echo(printable(message), err=True)
