"""The live feed, as server-sent events.

Streams look for news on a shared beat, and those that stand at the same revision share one look. Because the news
comes from the database, it includes what other processes wrote.
"""

import time
from collections.abc import Iterator
from functools import lru_cache

import gevent
from msgspec import Raw
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import ServiceUnavailable

from seneschal_server.history.roll import encode
from seneschal_server.history.view import View

BEAT = 0.2
# Proxies drop a silent connection, and only a write shows that a reader has gone.
KEEP_ALIVE = 15
MAX_STREAMS = 1000


class LiveFeed:
    def __init__(self) -> None:
        self._open = 0
        self._look = lru_cache(maxsize=MAX_STREAMS)(_look)

    def stream(self, view: View, key_hash: str) -> Iterator[bytes]:
        if self._open >= MAX_STREAMS:
            raise ServiceUnavailable(f"This process serves at most {MAX_STREAMS} live pages.", retry_after=30)
        return self._events(view, key_hash)

    def _events(self, view: View, key_hash: str) -> Iterator[bytes]:
        self._open += 1
        try:
            # The first look is not shared: what is older than the stream must not come as news.
            news = _look(view, key_hash, None, 0)
            last_sent = time.monotonic()
            while news:
                revision, event = news
                if event or time.monotonic() - last_sent > KEEP_ALIVE:
                    yield event or b":\n\n"
                    last_sent = time.monotonic()
                gevent.sleep(BEAT - time.monotonic() % BEAT)
                news = self._look(view, key_hash, revision, round(time.monotonic() / BEAT))
        finally:
            self._open -= 1


def _look(view: View, key_hash: str, since: int | None, _beat: int) -> tuple[int, bytes] | None:
    """The revision now and the event that leads to it, or None if the stream is to end."""
    try:
        news = view.news(key_hash, since)
    except DBAPIError:
        return None  # The page reconnects, and is told then that the database is down.
    if news is None:
        return None
    if news.revision == since:
        return news.revision, b""
    event = {"reset": news.bodies is None, "rolls": [*map(Raw, news.bodies or ())], "hidden": news.hidden}
    return news.revision, b"data: %s\n\n" % encode(event)
