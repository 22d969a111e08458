"""What the table's dialogs ask for. All of it is worked out off the path of a tap."""

from typing import TYPE_CHECKING

from msgspec import Struct

from klondike.core.errors import BadInput
from klondike.events.commands import Consult
from klondike.events.facts import status_of
from klondike.frontends.app.game import Game
from klondike.frontends.app.library import Library
from klondike.frontends.table import questions
from klondike.frontends.table.adviser import in_words
from klondike.frontends.table.views import Frame, Mark, Spread, row_of
from klondike.store import results

if TYPE_CHECKING:
    from klondike.frontends.app.review import Review
    from klondike.frontends.app.timeline import Timeline

PAGE = 20


class Page(Struct, frozen=True):
    rows: list[dict[str, object]]
    more: bool


class Step(Struct, frozen=True):
    """One event of a replay. `wait` is the recorded seconds until the next."""

    frame: Frame
    seq: int
    events: int
    moves: int
    clock_ms: int
    wait: float


class Finding(Struct, frozen=True):
    """A review. Of its winning line only the first move is given, so it counts as a hint."""

    sentence: str
    verdict: str
    played: Frame | None
    better: Frame | None


class Answers:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._timeline: tuple[str, Timeline] | None = None
        self._review: Review | None = None

    def to(self, question: questions.Question) -> object:
        """A `Game` is put on the table. An iterator is an answer in parts."""
        database = self._library._database
        match question:
            case questions.Games(offset):
                games = results.summaries(database, None, PAGE + 1, offset)
                return Page([row_of(game) for game in games[:PAGE]], len(games) > PAGE)
            case questions.Replay(game, seq):
                return _step(self._timeline_of(game, afresh=seq == 0), seq)
            case questions.Outlooks(game):
                return self._outlooks(game)
            case questions.Review(game):
                return self._find(game)
            case questions.Open(game):
                return self._library.game(game)
            case questions.Retry(game):
                return self._review_of(game).retry()

    def _review_of(self, game: str) -> "Review":
        if self._review is None or self._review.game != game:
            raise BadInput("Review the game again first.")
        return self._review

    def _timeline_of(self, game: str, afresh: bool = False) -> "Timeline":
        from klondike.frontends.app.timeline import Timeline

        kept = self._timeline
        if afresh or kept is None or kept[0] != game:
            kept = self._timeline = game, Timeline(self._library.game(game)._verified_events())
        return kept[1]

    def _outlooks(self, id: str) -> object:
        timeline = self._timeline_of(id)
        for _ in timeline.judge():
            pass
        _count_as_hint(self._library.game(id), timeline.outlook(len(timeline)))
        return timeline.bands()

    def _find(self, id: str) -> Finding:
        game = self._library.game(id)
        review = self._review = game._review()
        _count_as_hint(game, review.verdict)
        if not review.winning_line or review.last_winnable is None:
            return Finding(str(review), review.verdict, None, None)
        spread, wins = Spread.of(review.position), review.winning_line[0]
        played = [
            Frame(spread, f"You chose {in_words(move)}.", Mark.of(move))
            for move in review.line[review.last_winnable :][:1]
        ]
        better = Frame(spread, f"The win begins with {in_words(wins)}.", Mark.of(wins))
        return Finding(str(review), review.verdict, next(iter(played), None), better)


def _count_as_hint(game: Game, verdict: str) -> None:
    # An imported log is somebody else's record, and can never be ranked.
    if not game._live.imported:
        game._live.send(Consult("review", status_of(verdict)))


def _step(timeline: "Timeline", seq: int) -> Step:
    last = len(timeline)
    seq = min(max(seq, 1), last)
    state = timeline.state(seq)
    frame = Frame.of(state, timeline.events[seq - 1].payload, timeline.sentence(seq))
    wait = timeline.seconds_before(min(seq + 1, last))
    return Step(frame, seq, last, state.move_count, state.clock, wait)
