"""Whether a Redis is fit to keep games."""

from scorpion.store.connection import STORE_ERRORS, connect


class UnfitStoreError(Exception):
    """One line that says what is wrong and what to do. It never holds a password."""


def check_store(url: str, timeout: float) -> None:
    try:
        with connect(url, timeout) as client:
            client.ping()
    except (*STORE_ERRORS, ValueError) as error:
        raise UnfitStoreError(f"Redis does not answer ({error}): start it, or correct --redis-url.") from None
