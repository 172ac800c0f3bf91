"""Sharing out the last of Redis's memory, so that games in play can finish and newcomers can start one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorpion.api.http.middleware import EXTRA_HEADERS
from scorpion.api.http.quota import charge_more
from scorpion.api.http.rates import Policy, Rate
from scorpion.api.http.routing import Call, Stores
from scorpion.refusals import Refusal
from scorpion.store.memory import HEADROOM_FROM, PRESSURE_FROM, Memory, only_headroom_left


class _Quota(NamedTuple):
    size: int  # bytes for each, roughly, with its index entries or its Idempotency-Key
    ceiling: float  # the share of the memory that heavy callers may fill with these
    least: int  # how many any caller may store, however full Redis is

    def allowance(self, memory: Memory) -> int:
        """What is left below the ceiling, so as Redis fills it stops the heaviest caller first."""
        return max(self.least, int(self.ceiling * memory.limit - memory.used) // self.size)


_QUOTAS: dict[Policy, _Quota] = {
    "stored_games": _Quota(1200, 0.8, 20),
    "stored_actions": _Quota(60, 0.95, 2000),
}
# Only the window of these rates matters: the allowance follows the memory.
STORAGE_RATES = dict.fromkeys(_QUOTAS, Rate(10**12, 600))


@contextmanager
def storing(call: Call, stores: Stores) -> Iterator[None]:
    """Applies what a route declares to one request."""
    gauge, size = call.services.store.memory, _QUOTAS[stores.quota or "stored_games"].size
    call.stored = stores.amount(call.body)
    if not call.stored or not (stores.new or call.limiter):
        yield
        return
    # An action must not pay a round trip for a fresh reading.
    memory = gauge.read(size) if stores.new else gauge.estimate(size * call.stored)
    policy = stores.quota if memory.fullness >= PRESSURE_FROM else None
    if policy and call.limiter:
        used, reset_seconds = call.limiter.used(policy, call.client)
        if used >= _QUOTAS[policy].allowance(memory):
            call.environ[EXTRA_HEADERS]["Retry-After"] = str(reset_seconds)
            raise Refusal(
                "rate_limited", "The store is short of room, and this caller has lately stored the most."
            )
    token = only_headroom_left.set(stores.new and memory.fullness >= HEADROOM_FROM)
    try:
        yield
    finally:
        only_headroom_left.reset(token)
    if policy:
        charge_more(call, policy, call.stored)
