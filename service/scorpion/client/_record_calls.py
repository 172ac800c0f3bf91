"""The client's calls about players, their devices, boards and apps."""

from collections.abc import Iterator, Sequence
from datetime import date as Date
from typing import Any, Unpack

from scorpion.client._boards import RowFilters, read_board
from scorpion.client._games import Game
from scorpion.client._http import Http, id_of, route
from scorpion.client._records import (
    Achievement,
    App,
    AppPlayer,
    Board,
    DailyTry,
    EarnedAchievement,
    NewPlayer,
    NewToken,
    Pairing,
    Player,
    Profile,
    ResultPage,
    Stats,
    Token,
)
from scorpion.client._tournaments import Tournament

_ME = "/v1/players/me"


class DailyBoardFilters(RowFilters, total=False):
    variant: str
    kind: str
    play: str
    app: str


class BoardFilters(DailyBoardFilters, total=False):
    reserve: str
    completed_runs: str
    deal: str
    difficulty: str
    period: str
    date: Date | str


class PlayerCalls:
    _http: Http

    def sign_up(
        self,
        name: str | None = None,
        *,
        kind: str = "bot",
        guest: bool = False,
        idempotency_key: str | None = None,
    ) -> NewPlayer:
        """With a name, or as a guest, whom `update_me` can name later.

        The reply's `token` is shown this once. This client stays who it was: make another with it.
        """
        body = {"name": name, "kind": kind, "guest": guest or None}
        return self._http.post_once(NewPlayer, "/v1/players", body, key=idempotency_key)

    def me(self) -> Profile:
        return self._http.get(Profile, _ME)

    def update_me(self, *, name: str | None = None, preferences: dict[str, Any] | None = None) -> Profile:
        return self._http.call(Profile, "PATCH", _ME, {"name": name, "preferences": preferences})

    def merge_preferences(self, patch: dict[str, Any]) -> dict[str, Any]:
        """Changes only the keys given, at any depth; None removes one. Gives the whole preferences."""
        return self._http.call(dict[str, Any], "PATCH", f"{_ME}/preferences", patch, keep_nulls=True)

    def delete_me(self) -> None:
        """Removes the player's games and board rows too."""
        self._http.delete(_ME)

    def add_token(
        self, name: str | None = None, *, expires_in: int | None = None, idempotency_key: str | None = None
    ) -> NewToken:
        """`expires_in` is in seconds. The token expires no later than this client's."""
        body = {"name": name, "expires_in": expires_in}
        return self._http.post_once(NewToken, f"{_ME}/tokens", body, key=idempotency_key)

    def tokens(self) -> Iterator[Token]:
        return self._http.items(Token, f"{_ME}/tokens")

    def revoke_token(self, token_id: str) -> None:
        self._http.delete(route("/v1/players/me/tokens/{}", token_id))

    def make_pairing(self, *, idempotency_key: str | None = None) -> Pairing:
        """A code for another device to give to `redeem_pairing`, once and within 10 minutes."""
        return self._http.post_once(Pairing, "/v1/players/me/pairings", key=idempotency_key)

    def redeem_pairing(
        self, code: str, name: str | None = None, *, idempotency_key: str | None = None
    ) -> NewToken:
        """It needs no token. This client stays who it was: make another with the reply's `token`."""
        body = {"code": code, "name": name}
        return self._http.post_once(NewToken, "/v1/pairings", body, key=idempotency_key)

    def my_games(
        self, *, status: str | Sequence[str] | None = None, tournament: str | None = None
    ) -> Iterator[Game]:
        """`tournament` is an id."""
        return self._http.items(Game, f"{_ME}/games", status=status, tournament=tournament, limit=100)

    def my_dailies(
        self, *, first: Date | str | None = None, last: Date | str | None = None, variant: str | None = None
    ) -> Iterator[DailyTry]:
        return self._http.items(DailyTry, f"{_ME}/dailies", variant=variant, **{"from": first, "to": last})

    def export_me(self) -> Iterator[dict[str, Any]]:
        """All that is kept of the player, a line at a time. Each has a `type`."""
        return self._http.lines(f"{_ME}/export")

    def player(self, player_id: str) -> Player:
        return self._http.get(Player, route("/v1/players/{}", player_id))

    def stats(self, player_id: str = "me") -> Stats:
        return self._http.get(Stats, route("/v1/players/{}/stats", player_id))

    def achievements(self) -> Iterator[Achievement]:
        return self._http.items(Achievement, "/v1/achievements")

    def earned_achievements(self, player_id: str = "me") -> Iterator[EarnedAchievement]:
        return self._http.items(EarnedAchievement, route("/v1/players/{}/achievements", player_id))


class BoardCalls:
    _http: Http

    def leaderboard(self, metric: str, *, limit: int | None = 25, **filters: Unpack[BoardFilters]) -> Board:
        """Up to `limit` rows, over as many pages as that takes; None for all. Bots need `kind="bot"`."""
        return read_board(self._http, Board, route("/v1/leaderboards/{}", metric), limit, filters)

    def daily_leaderboard(
        self, date: Date | str = "today", *, limit: int | None = 25, **filters: Unpack[DailyBoardFilters]
    ) -> Board:
        return read_board(self._http, Board, route("/v1/daily/{}/leaderboard", date), limit, filters)


class AppCalls:
    """These need an app's key as the token."""

    _http: Http

    def app(self) -> App:
        return self._http.get(App, "/v1/apps/me")

    def update_app(self, *, private: bool | None = None, difficulties: bool | None = None) -> App:
        """What is left out keeps its value."""
        return self._http.call(
            App, "PATCH", "/v1/apps/me", {"private": private, "difficulties": difficulties}
        )

    def app_players(self) -> Iterator[AppPlayer]:
        return self._http.items(AppPlayer, "/v1/apps/me/players", limit=200)

    def put_app_player(
        self,
        external_id: str,
        *,
        name: str | None = None,
        kind: str | None = None,
        excluded: bool | None = None,
        guest: bool | None = None,
    ) -> AppPlayer:
        """Create or change the player for one of the app's users. What is left out keeps its value.

        `guest` makes a new player a guest, until a `name` follows.
        """
        body = {"name": name, "kind": kind, "excluded": excluded, "guest": guest}
        return self._http.call(AppPlayer, "PUT", route("/v1/apps/me/players/{}", external_id), body)

    def app_player(self, external_id: str) -> AppPlayer:
        return self._http.get(AppPlayer, route("/v1/apps/me/players/{}", external_id))

    def app_player_games(
        self,
        external_id: str,
        *,
        status: str | Sequence[str] | None = None,
        tournament: Tournament | str | None = None,
    ) -> Iterator[Game]:
        """As `my_games`."""
        path = route("/v1/apps/me/players/{}/games", external_id)
        return self._http.items(Game, path, status=status, tournament=id_of(tournament), limit=100)

    def export_app_player(self, external_id: str) -> Iterator[dict[str, Any]]:
        """As `export_me`."""
        return self._http.lines(route("/v1/apps/me/players/{}/export", external_id))

    def delete_app_player(self, external_id: str, *, erase: bool = False) -> None:
        """`erase` also takes the user's results out of the feed and the deliveries, even after a deletion."""
        self._http.delete(route("/v1/apps/me/players/{}", external_id), erase="true" if erase else None)

    def add_app_player_token(
        self,
        external_id: str,
        name: str | None = None,
        *,
        expires_in: int | None = None,
        idempotency_key: str | None = None,
    ) -> NewToken:
        """`expires_in` is in seconds."""
        path = route("/v1/apps/me/players/{}/tokens", external_id)
        body = {"name": name, "expires_in": expires_in}
        return self._http.post_once(NewToken, path, body, key=idempotency_key)

    def revoke_app_player_tokens(self, external_id: str) -> None:
        """Signs the player out everywhere."""
        self._http.delete(route("/v1/apps/me/players/{}/tokens", external_id))

    def result_pages(self, cursor: str | None = None) -> Iterator[ResultPage]:
        """The feed from `cursor` to its present end. Store each page's `next_cursor`, to resume from it.

        The last page is empty, and its cursor is the freshest.
        """
        while True:
            page = self._http.get(ResultPage, "/v1/results", cursor=cursor)
            yield page
            if not page.results:
                return
            cursor = page.next_cursor
