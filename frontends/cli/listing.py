"""Rows as aligned columns of plain text."""

from collections.abc import Sequence

import click
from rich.cells import cell_len

from klondike.core.errors import printable


def print_rows(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Nothing is cut or wrapped, so ids and deal numbers can be copied. None prints as a dash."""
    texts = [[printable("-" if value is None else str(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(headings, *texts, strict=True)]
    numeric = [
        all(text == "-" or text.replace(":", "").replace(".", "").isdigit() for text in column)
        for column in zip(*texts, strict=True)
    ]

    def aligned(row: Sequence[str]) -> str:
        gaps = [" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, numeric, strict=True)
        return "  ".join(gap + text if right else text + gap for text, gap, right in cells).rstrip()

    click.echo(click.style(aligned(headings), bold=True))
    for row in texts:
        click.echo(aligned(row))
