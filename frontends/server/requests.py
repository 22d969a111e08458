"""Reading what a request brings, within the limits."""

import asyncio
import datetime
import ipaddress
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from klondike.core.deals import LAST_DEAL, MODES
from klondike.core.errors import BadInput, quoted
from klondike.frontends.app.utc import utc_today
from klondike.frontends.server.limits import (
    BODY_SECONDS,
    LARGEST_FORM_BYTES,
    MOST_PER_PAGE,
    Refusal,
)
from klondike.solver.pools.shipped import daily_deal
from klondike.store.rankings.scores import Board

_Form = TypeVar("_Form")


def json_response(
    value: object, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def address_of(request: Request) -> str:
    """Whom a rate limit is counted against. One IPv6 customer has a whole /64."""
    host = request.client.host if request.client else ""
    if ":" not in host or "." in host:
        return host
    try:
        return str(ipaddress.ip_network(f"{host}/64", strict=False))
    except ValueError:
        return host


async def read_body(request: Request, largest: int) -> bytes:
    too_large = Refusal(413, f"The body may be {largest:,} bytes at most.")
    stated = request.headers.get("content-length", "0")
    if len(stated) > 18 or int(stated) > largest:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, f"The body did not arrive whole within {BODY_SECONDS} s.") from None
    return bytes(body)


async def read_form(request: Request, form: type[_Form]) -> _Form:
    try:
        return msgspec.json.decode(await read_body(request, LARGEST_FORM_BYTES), type=form)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The body is not the JSON object expected: {error}.") from None


def read_paging(request: Request) -> tuple[int, int]:
    """The page, counted from 1, and its size."""
    return (
        _number(request, "page", 1, 10**6) or 1,
        _number(request, "per_page", 1, MOST_PER_PAGE) or 50,
    )


def read_board(request: Request, draw: str) -> Board:
    if draw not in map(str, MODES):
        raise Refusal(404, f"The mode is draw 1 or draw 3, not {quoted(draw)}.")
    deal = _number(request, "deal", 0, LAST_DEAL)
    if day := request.query_params.get("daily"):
        if deal is not None:
            raise BadInput("Give `deal` or `daily`, not both.")
        deal = daily_deal(int(draw), _date(day))
    hints = request.query_params.get("hints") or "any"
    if hints not in ("any", "none"):
        raise BadInput(f"`hints` is any or none, not {quoted(hints)}.")
    return Board(int(draw), deal, hints == "none")


def _number(request: Request, name: str, least: int, most: int) -> int | None:
    text = request.query_params.get(name)
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
        raise BadInput(f"`{name}` is a whole number from {least} to {most}, not {quoted(text)}.")
    return int(text)


def _date(text: str) -> datetime.date:
    if text == "today":
        return utc_today()
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise BadInput(f"`daily` is today or a date like 2027-01-31, not {quoted(text)}.") from None
