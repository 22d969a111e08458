"""Options and output that the commands share."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import click

from klondike.core.characters import is_text
from klondike.core.errors import printable
from klondike.core.house_rules import MOST_PASSES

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


passes_option = click.option(
    "--passes",
    type=click.IntRange(1, MOST_PASSES),
    metavar="N",
    help="Allow N passes through the stock. Default: no limit.",
)


class Count(click.ParamType):  # type: ignore[type-arg]
    """A whole number, also written as 1e6 or 1,000,000."""

    name = "N"

    def convert(self, value: Any, param: Any, ctx: Any) -> int:
        from klondike.core.formats.numbers import SCIENTIFIC, read_number

        try:
            text = (
                f"{float(value):f}".rstrip("0") + "0" if SCIENTIFIC.fullmatch(str(value)) else value
            )
            return read_number(str(text), 1)
        except ValueError:
            self.fail(f"{value!r} is not a whole number of at least 1.", param, ctx)


def budget_option(default: int, scope: str = "") -> Callable[[Any], Any]:
    return click.option(
        "--budget",
        type=Count(),
        default=default,
        help=f"The most positions to search{scope}. Default: {default:,}.",
    )


def print_json(value: object) -> None:
    """One JSON object on one line of standard output, in UTF-8 whatever the locale."""
    import msgspec

    line = msgspec.json.encode(value, enc_hook=str)
    if not line.isascii() or b"\x7f" in line:
        # JSON allows controls that a terminal would obey. Escaped, they read back the same.
        line = "".join(c if is_text(c) else json.dumps(c)[1:-1] for c in line.decode()).encode()
    click.echo(line)


def say(message: str) -> None:
    """A message for the person, on standard error."""
    click.echo(printable(message), err=True)
