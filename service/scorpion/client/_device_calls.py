"""The client's calls about a player's devices."""

from collections.abc import Iterator

from scorpion.client._http import Http, segment
from scorpion.client._records import NewToken, Pairing, Token

_TOKENS = "/v1/players/me/tokens"


class DeviceCalls:
    _http: Http

    def add_token(
        self, name: str | None = None, *, expires_in: int | None = None, idempotency_key: str | None = None
    ) -> NewToken:
        """`expires_in` is in seconds. The token expires no later than this client's."""
        body = {"name": name, "expires_in": expires_in}
        return self._http.post_once(NewToken, _TOKENS, body, key=idempotency_key)

    def tokens(self) -> Iterator[Token]:
        return self._http.items(Token, _TOKENS)

    def revoke_token(self, token_id: str) -> None:
        self._http.delete(f"{_TOKENS}/{segment(token_id)}")

    def make_pairing(self, *, idempotency_key: str | None = None) -> Pairing:
        """A code for another device to give to `redeem_pairing`, once and within 10 minutes."""
        return self._http.post_once(Pairing, "/v1/players/me/pairings", key=idempotency_key)

    def redeem_pairing(
        self, code: str, name: str | None = None, *, idempotency_key: str | None = None
    ) -> NewToken:
        """It needs no token. This client stays who it was: make another with the reply's `token`."""
        body = {"code": code, "name": name}
        return self._http.post_once(NewToken, "/v1/pairings", body, key=idempotency_key)
