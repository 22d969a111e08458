"""Deciding what a submitted export is worth. Nothing that it claims is believed."""

import hashlib

import msgspec

from klondike.events import facts
from klondike.events.audit import examine
from klondike.events.chain import Event
from klondike.events.export import read_export, write_export
from klondike.frontends.server.limits import MOST_EVENTS, Refusal
from klondike.store.rankings.scores import Result

# Eight moves a second, kept up for a whole game, is about as fast as a hand can tap in one place.
FASTEST_MOVE_MS = 125


def judge(body: bytes) -> Result:
    """The result that the server's own replay gives, or a Refusal with the reason."""
    if body.count(b"\n") + body.count(b"\r") - body.count(b"\r\n") > MOST_EVENTS + 1:
        raise Refusal(413, f"A game may have {MOST_EVENTS:,} events at most.")
    log = read_export(body)
    findings, state = examine(log)
    if state is None:
        raise Refusal(422, f"The log fails its audit. {findings[0]}")
    if state.score is None:
        raise Refusal(422, "The game is not won.")
    if not state.ranked:
        raise Refusal(
            422, "The game is unranked: it was forked, played from Python, or its solution shown."
        )
    deal, draw = state.setup.deal.number, state.position.draw
    if deal is None:
        raise Refusal(422, "Only numbered deals are ranked, because a bare deck can be stacked.")

    moves = _winning_moves(log.events)
    by_hand = sum(mover not in facts.AUTOMATIC_MOVERS for _, mover, _ in moves)
    if state.clock < by_hand * FASTEST_MOVE_MS:
        raise Refusal(
            422, f"No person plays at that pace: {by_hand} moves in {state.clock / 1000:.1f} s."
        )
    # Logs are public, and a copy can be given a new id, name and hashes. Its timing remains.
    timing = msgspec.json.encode([draw, deal, [(move, clock) for move, _, clock in moves]])
    return Result(
        game=log.game,
        fingerprint=hashlib.sha256(timing).hexdigest(),
        draw=draw,
        deal=deal,
        score=state.score,
        moves=state.move_count,
        clock=state.clock,
        hints=state.hints,
        export=write_export(log).encode(),
    )


def _winning_moves(events: list[Event]) -> list[tuple[str, facts.Mover, int]]:
    """Each move of the last attempt, with who made it and when."""
    moves: list[tuple[str, facts.Mover, int]] = []
    for event in events:
        if isinstance(event.payload, facts.Restarted):
            moves.clear()
        elif isinstance(event.payload, facts.Moved | facts.Redone):
            moves.append((event.payload.move, event.payload.by, event.clock))
    return moves
