"""`python -m klondike.solver.pools FOLDER`: write the shipped pools afresh."""

from itertools import islice
from pathlib import Path

import click

from klondike.core.deals import MODES
from klondike.solver.pools.building import winnable_deals


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--size", type=click.IntRange(min=1), default=600, help="Deals in each mode.")
def build(folder: Path, size: int) -> None:
    """Write the first winnable deals of each mode to draw1.tsv and draw3.tsv in FOLDER.

    Example: python -m klondike.solver.pools solver/pools
    """
    for draw in MODES:
        rows, aided = ["deal\tdifficulty\tcasual_wins\tline\n"], []
        for deal, from_solver in islice(winnable_deals(draw), size):
            rows.append(
                f"{deal.deal}\t{deal.difficulty}\t{round((deal.win_rate or 0) * 1000)}\t{' '.join(deal.moves)}\n"
            )
            aided += [deal.deal] * from_solver
        (folder / f"draw{draw}.tsv").write_text("".join(rows), encoding="ascii", newline="\n")
        click.echo(
            f"Draw {draw}: {size} deals. Lines that began as the solver's: {aided}", err=True
        )


if __name__ == "__main__":
    build()
