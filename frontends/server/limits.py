"""The server's limits, and the refusal of a request."""

import math
import time
from collections import OrderedDict
from collections.abc import Hashable

LARGEST_GAME_BYTES = 5 * 2**20
MOST_EVENTS = 20_000
LARGEST_FORM_BYTES = 8 * 2**10
BODY_SECONDS = 60
PASSWORD_LENGTHS = range(8, 257)
MOST_PER_PAGE = 200

_MOST_KEYS = 100_000


class Refusal(Exception):
    """Ends a request with an HTTP status and a sentence."""

    def __init__(self, status: int, cause: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(cause)
        self.status, self.headers = status, headers


class RateLimit:
    """A token bucket for each key. It is used only on the event loop, so it needs no lock."""

    def __init__(self, what: str, burst: int, per_second: float) -> None:
        self._what, self._burst, self._per_second = what, burst, per_second
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def take(self, key: Hashable) -> None:
        left = self._left(key)
        if left < 1:
            wait = math.ceil((1 - left) / self._per_second)
            cause = f"Too many {self._what}: try again in {wait} s."
            raise Refusal(429, cause, {"Retry-After": str(wait)})
        self._keep(key, left - 1)

    def give_back(self, key: Hashable) -> None:
        self._keep(key, self._left(key) + 1)

    def _left(self, key: Hashable) -> float:
        if key not in self._buckets:
            return self._burst
        left, since = self._buckets[key]
        return min(self._burst, left + (time.monotonic() - since) * self._per_second)

    def _keep(self, key: Hashable, left: float) -> None:
        self._buckets[key] = left, time.monotonic()
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_KEYS:
            self._buckets.popitem(last=False)


class RateLimits:
    def __init__(self) -> None:
        self.requests = RateLimit("requests", burst=1000, per_second=200)
        self.games = RateLimit("games", burst=200, per_second=5)
        self.replays = RateLimit("replays", burst=60, per_second=1)
        self.password_work = RateLimit("sign-ins and registrations", burst=200, per_second=0.5)
        # By name and address, so that a stranger's guesses do not lock the owner out at home.
        self.guesses = RateLimit("failed sign-ins", burst=5, per_second=1 / 60)
        self.guesses_from_anywhere = RateLimit("failed sign-ins", burst=100, per_second=1 / 10)
