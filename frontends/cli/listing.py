"""Rows as aligned columns of plain text."""

import re
from collections.abc import Sequence

import click
from tabulate import tabulate

from klondike.core.errors import printable

_NUMBER = re.compile(r"[-+]?[0-9:.]*")


def print_rows(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Nothing is cut or wrapped, so ids and deal numbers can be copied. None prints as a dash."""
    texts = [[printable("-" if value is None else str(value)) for value in row] for row in rows]
    columns = zip(*texts, strict=True)
    sides = ["right" if all(map(_NUMBER.fullmatch, column)) else "left" for column in columns]
    # Rich's tables would do, but take seconds over a large library.
    table = tabulate(texts, headings, "plain", disable_numparse=True, colalign=sides)
    heading, newline, body = table.partition("\n")
    click.echo(click.style(heading, bold=True) + newline + body)
