"""Making something once, however often its request is repeated."""

from collections.abc import Callable
from typing import TypeVar

from scorpion.refusals import Refusal
from scorpion.store.idempotency import KeyUsed, RequestKey, UsedKey
from scorpion.usecases.services import Services
from scorpion.words.sentences import say

T = TypeVar("T")


def make_once(
    services: Services, key: RequestKey | None, make: Callable[[], T], repeat: Callable[[UsedKey], T]
) -> T:
    """What `make` gives or, if the key has been used, what `repeat` works out from that use.

    The write in `make` checks the key, and raises KeyUsed. If `make` is refused before that, the key is
    looked up, since a repeat must be answered where a new request no longer would be.
    """
    try:
        try:
            return make()
        except Refusal:
            services.store.used_keys.check(key, services.clock())
            raise
    except KeyUsed as used:
        used_key = used.used_key
    if key and used_key.fingerprint != key.fingerprint:
        raise Refusal("idempotency_key_reused", say("key_reused"))
    return repeat(used_key)
