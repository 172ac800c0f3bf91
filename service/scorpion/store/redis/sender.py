"""Round trips to one primary. Every command on a key passes through here, and is sent once.

Waking Redis, its fsync and a wait for replicas cost far more than a script does. So the scripts of all the
requests that one turn of gevent's loop finds ready share a round trip. A lone request waits for nobody.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import gevent
import gevent.monkey
import hiredis
import redis
from gevent.hub import Waiter
from redis.exceptions import AskError, MasterDownError, ReadOnlyError

from scorpion.store.damage import Damaged, Record
from scorpion.store.redis.pool import Pool
from scorpion.store.redis.replicas import Quorum, ReplicaCount, must_wait, shortfall

_DAMAGED_RECORD = re.compile("WRONGTYPE|not an integer|@user_script")
# These stop a script half way too, but say nothing of its records. A key is non-local while its slot moves.
_SCRIPT_STOPPED = re.compile("NOPERM|ACL|non local key|cluster is down|Script killed")


class Command(NamedTuple):
    args: tuple[Any, ...]
    packed: bytes
    options: dict[str, Any] | None = None  # for redis-py's parser; None leaves the reply as Redis gave it


def command_of(args: tuple[Any, ...], options: dict[str, Any]) -> Command:
    return Command(args, hiredis.pack_command((*args[0].split(), *args[1:])), options)


def raw_command(*args: Any) -> Command:
    return Command(args, hiredis.pack_command(args))


def result_of(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise reply
    return reply


def _as_damage(error: redis.ResponseError, command: Command) -> Damaged | None:
    """For a command or script that failed on one of its keys, as opposed to a Redis that cannot serve now."""
    cause, (name, *arguments) = str(error), command.args
    if (
        type(error) is not redis.ResponseError
        or not _DAMAGED_RECORD.search(cause)
        or _SCRIPT_STOPPED.search(cause)
    ):
        return None
    names = arguments[2 : 2 + arguments[1]] if name.startswith("EVAL") else arguments[:1]
    damage = Damaged(*(Record(key.decode() if isinstance(key, bytes) else key) for key in names))
    damage.__cause__ = error
    return damage


class Sender:
    """A command that Redis refuses has the error in place of its reply. A failed connection raises."""

    def __init__(self, node: redis.Redis, quorum: Quorum, find_marker: Callable[[], str]) -> None:
        """`find_marker` gives a key that this node serves."""
        assert isinstance(node.connection_pool, Pool)
        self._pool, self._parse = node.connection_pool, node.parse_response
        self._quorum, self._find_marker = quorum, find_marker
        self._in_sync = ReplicaCount(node, self._pool)
        self._marker = ""
        self._under_gevent = gevent.monkey.is_module_patched("socket")
        # Apart, so that a call that needs no replica is never held up by one.
        self._batches: dict[bool, tuple[list[Command], list[Waiter]]] = {}

    def send(self, commands: Sequence[Command]) -> list[Any]:
        awaited = self._awaited()
        sent = [*commands, *self._confirmation(awaited)] if awaited else commands
        connection = self._pool.get_connection()
        try:
            replies = self._round_trip(connection, sent)
            return self._confirmed(connection, replies, awaited) if awaited else replies
        except BaseException:
            connection.disconnect()  # unread replies must never reach the next caller
            raise
        finally:
            self._pool.release(connection)

    def send_in_batch(self, script: Command) -> Any:
        if not self._under_gevent:
            return self.send([script])[0]
        waits = self._awaited() > 0
        if waits not in self._batches:
            return self._lead_batch(script, waits)
        scripts, followers = self._batches[waits]
        follower = Waiter()
        scripts.append(script)
        followers.append(follower)
        return follower.get()

    def _awaited(self) -> int:
        if not must_wait.get():
            return 0
        return self._in_sync() if self._quorum.replicas is None else self._quorum.replicas

    def _lead_batch(self, script: Command, waits: bool) -> Any:
        scripts, followers = self._batches[waits] = [script], []
        replies: list[Any] = []
        try:
            try:
                gevent.sleep(0)  # the other requests that are ready get this far, and join
            finally:
                del self._batches[waits]
            replies = self.send(scripts)
            return replies[0]
        finally:
            run_soon = gevent.get_hub().loop.run_callback
            for place, follower in enumerate(followers, 1):
                run_soon(
                    follower.switch, replies[place] if replies else redis.ConnectionError("No reply came.")
                )

    def _round_trip(self, connection: Any, commands: Sequence[Command]) -> list[Any]:
        connection.send_packed_command([b"".join([each.packed for each in commands])], check_health=False)
        return [self._reply_to(command, connection) for command in commands]

    def _reply_to(self, command: Command, connection: Any) -> Any:
        try:
            if command.options is None:
                return connection.read_response()
            return self._parse(connection, command.args[0], **command.options)  # type: ignore[no-untyped-call]
        except (ReadOnlyError, MasterDownError) as error:
            self._pool.reconnect_all()  # the node is a replica now, and its address may lead to the successor
            return error
        except redis.ResponseError as error:
            return _as_damage(error, command) or error

    def _confirmation(self, awaited: int) -> list[Command]:
        self._marker = self._marker or self._find_marker()
        return [raw_command(*args) for args in self._quorum.commands(self._marker, awaited)]

    def _confirmed(self, connection: Any, replies: list[Any], awaited: int) -> list[Any]:
        *replies, marked, confirmed = replies
        if isinstance(marked, AskError):  # the marker's slot is moving or has moved
            self._marker = ""
            if not all(isinstance(reply, Exception) for reply in replies):
                marked, confirmed = self._round_trip(connection, self._confirmation(awaited))
        if error := shortfall(awaited, marked, confirmed):
            return [reply if isinstance(reply, Exception) else error for reply in replies]
        return replies
