"""The client for one primary: it sends each command once, and sends scripts together when it can.

Waking Redis, and its fsync, cost far more than a script does. So the scripts of all the requests that
one turn of gevent's loop finds ready share a round trip. A lone request waits for nobody.
"""

from typing import Any

import gevent
import gevent.monkey
import hiredis
import redis
from gevent.hub import Waiter


class SendOnce(redis.Redis):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._under_gevent = gevent.monkey.is_module_patched("socket")
        self._scripts: list[bytes] = []
        self._followers: list[Waiter] = []

    def execute_command(self, *args: Any, **options: Any) -> Any:
        connection: Any = self.connection_pool.get_connection()
        try:
            connection.send_command(*args)
            return self.parse_response(connection, args[0], **options)  # type: ignore[no-untyped-call]
        finally:
            self.connection_pool.release(connection)

    def evalsha(self, *args: Any) -> Any:
        script = hiredis.pack_command(("EVALSHA", *args))  # type: ignore[arg-type]
        if not self._under_gevent:
            (reply,) = self._round_trip([script])
        else:
            reply = self._follow(script) if self._scripts else self._lead(script)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _follow(self, script: bytes) -> Any:
        follower = Waiter()
        self._scripts.append(script)
        self._followers.append(follower)
        return follower.get()

    def _lead(self, script: bytes) -> Any:
        scripts, followers = self._scripts, self._followers
        scripts.append(script)
        replies: list[Any] = []
        try:
            try:
                gevent.sleep(0)  # the other requests that are ready get this far, and join
            finally:
                self._scripts, self._followers = [], []
            replies = self._round_trip(scripts)
            return replies[0]
        finally:
            run_soon = gevent.get_hub().loop.run_callback
            for place, follower in enumerate(followers, 1):
                run_soon(
                    follower.switch, replies[place] if replies else redis.ConnectionError("No reply came.")
                )

    def _round_trip(self, scripts: list[bytes]) -> list[Any]:
        """Each script's reply, or the error that Redis answered it with."""
        connection: Any = self.connection_pool.get_connection()
        try:
            connection.send_packed_command([b"".join(scripts)], check_health=False)
            return [_reply_from(connection) for _ in scripts]
        except BaseException:
            connection.disconnect()  # unread replies must never reach the next caller
            raise
        finally:
            self.connection_pool.release(connection)


def _reply_from(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error
