"""Limits on how often the costly requests may come."""

import time
from math import ceil
from typing import NamedTuple

from werkzeug.exceptions import TooManyRequests


class Rate(NamedTuple):
    what: str
    per_second: int
    burst: int


WRITES = Rate("writes", 50, 200)
SEARCHES = Rate("searches", 200, 1000)
EXPORTS = Rate("exports", 1, 20)
WRONG_KEYS = Rate("wrong keys", 1, 100)

MAX_TRACKED = 10_000


class Rates:
    """A token bucket for each rate and caller, kept as the time at which it will be full again."""

    def __init__(self) -> None:
        self._full_at: dict[tuple[Rate, str], float] = {}

    def spend(self, rate: Rate, caller: str) -> None:
        now = time.monotonic()
        full_at = max(now, self._full_at.get((rate, caller), now)) + 1 / rate.per_second
        wait = full_at - now - rate.burst / rate.per_second
        if wait > 0:
            message = f"Too many {rate.what}: the limit is {rate.per_second} a second, in bursts of {rate.burst}."
            raise TooManyRequests(message, retry_after=ceil(wait))
        self._full_at[rate, caller] = full_at
        if len(self._full_at) > MAX_TRACKED:
            del self._full_at[next(iter(self._full_at))]
