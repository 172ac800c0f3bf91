"""A game's changes as server-sent events."""

import threading
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain

import orjson
from flask import Response, current_app

from scorpion.api.http.endpoint import without_body
from scorpion.api.http.middleware import OPEN_STREAMS
from scorpion.api.http.routing import Call, Resource
from scorpion.api.resources.games.routes import GAME, checked_game
from scorpion.model.game import Game
from scorpion.refusals import Refusal
from scorpion.usecases.games.watching import Sight, follow
from scorpion.usecases.services import Services

events = Resource("Events", "Follow a game live.")

EVENT_STREAM = "text/event-stream"


class Streams:
    """One worker's open streams. Each holds a connection, so their cap keeps some free for moves."""

    def __init__(
        self, services: Services, most: int, most_per_caller: int | None, heartbeat_seconds: float
    ) -> None:
        self.heartbeat_seconds = heartbeat_seconds
        self.most = most
        self.most_per_caller = most_per_caller
        self._services = services
        self._by_caller: Counter[str] = Counter()
        self._lock = threading.Lock()

    def close_streams(self) -> None:
        """For a worker that is stopping. Clients reconnect to another."""
        self._services.store.wakeups.close()

    @contextmanager
    def place_for(self, client: str) -> Iterator[None]:
        with self._lock:
            if self.most_per_caller is not None and self._by_caller[client] >= self.most_per_caller:
                raise Refusal("rate_limited", f"A caller holds at most {self.most_per_caller} streams open.")
            if self._by_caller.total() >= self.most:
                raise Refusal(
                    "unavailable", "The server has all the streams that it can hold. Poll the game instead."
                )
            self._by_caller[client] += 1
        try:
            with OPEN_STREAMS.track_inprogress():
                yield
        finally:
            with self._lock:
                self._by_caller[client] -= 1
                if not self._by_caller[client]:
                    del self._by_caller[client]


@events.get(
    f"{GAME}/events",
    access="game",
    statuses={200: "The stream", 204: "The game is over, and `Last-Event-ID` is its last version"},
    other_media=[EVENT_STREAM],
    request_headers={"Last-Event-ID": "Sent by a reconnecting EventSource."},
)
def follow_game(call: Call, game_id: str) -> Response:
    """Follow a game

    Unnamed events, each the whole Game with its version as `id`: one at once, then one after each change.
    Changes in quick succession may arrive as one. Comment lines are heartbeats.
    The stream ends with the game.
    """
    streams: Streams = current_app.extensions["scorpion"]
    updates = _updates(call, game_id, streams)
    first = next(updates)  # here, so that a refusal is still a problem document
    assert first is not None
    game = first.game
    if game.end_reason is not None and call.environ.get("HTTP_LAST_EVENT_ID") == str(game.version):
        updates.close()
        return without_body(204)
    lines = (b": heartbeat\n\n" if it is None else it.event for it in chain([first], updates))
    response = Response(lines, mimetype=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(updates.close)
    return response


def _updates(call: Call, game_id: str, streams: Streams) -> Generator[Sight | None, None, None]:
    def event_of(game: Game) -> bytes:
        return b"id: %d\ndata: %b\n\n" % (game.version, orjson.dumps(checked_game(call, game)))

    changes = follow(call.services, game_id, call.credential, streams.heartbeat_seconds, event_of)
    with streams.place_for(call.client), closing(changes):
        yield from changes
