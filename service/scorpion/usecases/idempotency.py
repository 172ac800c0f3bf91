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

    The key is looked up first, so a repeat is answered where a new request would now be refused. The write
    in `make` looks again, and raises KeyUsed if a twin request has landed meanwhile.
    """
    if key is None:
        return make()
    try:
        services.store.used_keys.check(key, services.clock())
        return make()
    except KeyUsed as used:
        used_key = used.used_key
    if used_key.fingerprint != key.fingerprint:
        raise Refusal("idempotency_key_reused", say("key_reused"))
    return repeat(used_key)
