"""`python -m klondike.solver.fair.training`: write the fair player's data afresh."""

from collections import deque
from pathlib import Path
from statistics import fmean

import click

from klondike.core.deals import MODES
from klondike.solver.fair.training.schedule import BATCH, train
from klondike.solver.fair.weights import save_weights

_folder = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))


@click.group()
def training() -> None:
    """Make the fair player's weights, and then calibrate its chances."""


@training.command()
@_folder
@click.option("--draw", type=click.Choice(MODES), required=True)
@click.option("--games", type=click.IntRange(min=BATCH), required=True)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=1, show_default=True)
def weights(folder: Path, draw: int, games: int, seed: int) -> None:
    """Learn one mode's weights by self-play, and write them to FOLDER.

    Example: python -m klondike.solver.fair.training weights out --draw 1 --games 400000
    """
    recent: deque[int] = deque(maxlen=max(games // BATCH // 20, 1))
    played = 0

    def report(wins: int) -> None:
        nonlocal played
        recent.append(wins)
        played += 1
        if played % len(recent) == 0 and len(recent) == recent.maxlen:
            click.echo(f"{played * BATCH:,} games: {fmean(recent) / BATCH:.1%} won", err=True)

    save_weights(train(draw, games, seed, report), draw, folder)


if __name__ == "__main__":
    training()
