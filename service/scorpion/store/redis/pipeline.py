"""Commands collected to be sent together, on any topology. They are no transaction."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from redis.commands.core import CoreCommands

from scorpion.store.redis.sender import Command, command_of, result_of


class Pipeline(CoreCommands):
    """Stands in for redis-py's pipelines, which cannot wait for replicas and on a cluster repeat writes."""

    _event_dispatcher: Any = None  # asked for by redis-py's type for a client, and never used

    def __init__(self, send: Callable[[Sequence[Command]], list[Any]]) -> None:
        self._send = send
        self._commands: list[Command] = []

    def execute_command(self, *args: Any, **options: Any) -> Self:
        options.pop("target_nodes", None)  # redis-py names the node that the keys lead to anyway
        self._commands.append(command_of(args, options))
        return self

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        commands, self._commands = self._commands, []
        replies = self._send(commands) if commands else []
        return list(map(result_of, replies)) if raise_on_error else replies
