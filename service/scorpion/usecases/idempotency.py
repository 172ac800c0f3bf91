"""Telling the repeat of a request from another request with the same Idempotency-Key."""

from scorpion.refusals import Refusal
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.words.sentences import say


def check_same_request(key: RequestKey, used_key: UsedKey) -> None:
    if used_key.fingerprint != key.fingerprint:
        raise Refusal("idempotency_key_reused", say("key_reused"))
