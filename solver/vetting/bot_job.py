"""One game of the fair player's."""

from typing import NamedTuple

from msgspec import Struct

from klondike.core.deals import Deck
from klondike.core.house_rules import Rules
from klondike.solver.vetting.vet_job import opening_of


class BotGame(NamedTuple):
    won: bool
    moves: str


class BotJob(Struct, frozen=True):
    effort: str

    def prepare(self) -> None:
        from klondike.solver.fair.player import warm_up

        warm_up()

    def __call__(self, task: tuple[Rules, int | Deck], /) -> BotGame:
        from klondike.solver.fair.player import play_game

        rules, deal = task
        outcome = play_game(opening_of(deal, rules), self.effort)
        return BotGame(outcome.won, " ".join(outcome.moves))
