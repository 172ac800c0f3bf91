"""The client for one primary, with or without sentinels."""

from typing import Any

import redis

from scorpion.store.redis.pipeline import Pipeline
from scorpion.store.redis.pool import Pool
from scorpion.store.redis.replicas import Quorum, marker_key
from scorpion.store.redis.sender import Sender, command_of, raw_command, result_of


class SinglePrimary(redis.Redis):
    def __init__(self, pool: Pool, quorum: Quorum) -> None:
        super().__init__(connection_pool=pool)
        self.auto_close_connection_pool = True
        self._sender = Sender(redis.Redis(connection_pool=pool), quorum, marker_key)

    def execute_command(self, *args: Any, **options: Any) -> Any:
        return result_of(self._sender.send([command_of(args, options)])[0])

    def evalsha(self, *args: Any) -> Any:
        return result_of(self._sender.send_in_batch(raw_command("EVALSHA", *args)))

    def pipeline(self) -> Any:  # type: ignore[override]
        return Pipeline(self._sender.send)
