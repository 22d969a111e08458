"""The rankings as a plain web page. It has no script, and its links are relative."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import urlencode

from klondike.events.narration import clock_text
from klondike.frontends.app.rankings.messages import PointsRankings, Rankings

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "X-Content-Type-Options": "nosniff",
}

_TEMPLATE = Template((files(__package__) / "page.html").read_text(encoding="utf-8"))
_FILTERS = {"All deals": {}, "Today’s deal": {"daily": "today"}, "No hints": {"hints": "none"}}


def rankings_page(boards: Sequence[Rankings], points: PointsRankings, query: dict[str, str]) -> str:
    filters = {name: value for name, value in query.items() if name != "page"}
    tabs = [_link(label, wanted, wanted == filters) for label, wanted in _FILTERS.items()]
    most = max(points.players, *(board.players for board in boards))
    page, turns = points.page, []
    if page > 1:
        turns.append(_link("Previous page", filters | {"page": str(page - 1)}))
    if page * points.per_page < most:
        turns.append(_link("Next page", filters | {"page": str(page + 1)}))
    totals = [[entry.rank, _name(entry.name), entry.points] for entry in points.rankings]
    return _TEMPLATE.substitute(
        tabs=" ".join(tabs),
        boards="".join(map(_board, boards)) + _table("Points", ["Points"], totals),
        turns=" ".join(turns),
    )


def _board(board: Rankings) -> str:
    rows = [
        [
            entry.rank,
            _name(entry.name),
            f"{entry.score:,}",
            entry.moves,
            clock_text(entry.seconds * 1000),
            entry.hints,
            _link(entry.deal, {"draw": str(board.draw), "deal": entry.deal}),
            f'<a href="v1/games/{escape(entry.game)}">log</a>',
        ]
        for entry in board.rankings
    ]
    title = f"Draw {board.draw}" + ("" if board.deal is None else f", deal {board.deal}")
    return _table(title, ["Score", "Moves", "Time", "Hints", "Deal", "Game"], rows)


def _table(title: str, headings: list[str], rows: Sequence[Sequence[object]]) -> str:
    """The cells are markup already."""
    head = "".join(f'<th scope="col">{name}</th>' for name in ["Rank", "Player", *headings])
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f"<section><h2>{title}</h2>{table if rows else '<p>No wins here yet.</p>'}</section>"


def _name(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _link(label: str, query: dict[str, str], current: bool = False) -> str:
    mark = ' aria-current="page"' if current else ""
    return f'<a href="?{escape(urlencode(query))}"{mark}>{escape(label)}</a>'
