"""The client's calls about tournaments and series."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date as Date, datetime
from typing import Any, TypedDict, Unpack
from zoneinfo import ZoneInfo

from scorpion.client._boards import RowFilters, read_board
from scorpion.client._games import Game
from scorpion.client._http import Http, id_of, route
from scorpion.client._tournaments import Series, Tournament, TournamentBoard, TournamentResult


class Terms(TypedDict, total=False):
    starts_at: datetime | str | None
    rounds: int | None
    variant: str | None
    reserve: str | None
    completed_runs: str | None
    deal: str | None
    difficulty: str | None
    assists: str | None
    kind: str | None
    players: Sequence[str] | None
    time_limit: int | None


class SeriesTerms(Terms, total=False):
    time_zone: ZoneInfo | str
    duration: int


class SeriesBoardFilters(RowFilters, total=False):
    period: str
    date: Date | str


def _body_of(terms: Mapping[str, Any], **more: object) -> dict[str, Any]:
    deal = {"kind": terms.get("deal"), "difficulty": terms.get("difficulty")}
    return {**terms, "deal": deal, "difficulty": None, **more}


class TournamentCalls:
    """Each takes a Tournament or a Series, or its id."""

    _http: Http

    def create_tournament(
        self,
        name: str,
        *,
        ends_at: datetime | str,
        idempotency_key: str | None = None,
        **terms: Unpack[Terms],
    ) -> Tournament:
        """Times need a zone. `deal` is "winnable" or "random". For bots, `kind` is "bot" or "any"."""
        body = _body_of(terms, name=name, ends_at=ends_at)
        return self._http.post_once(Tournament, "/v1/tournaments", body, key=idempotency_key)

    def tournament(self, tournament: Tournament | str, *, player: str | None = None) -> Tournament:
        """`player` is as in `daily`."""
        return self._http.get(Tournament, route("/v1/tournaments/{}", tournament), player=player)

    def tournaments(self, *, status: str | Sequence[str] | None = None) -> Iterator[Tournament]:
        """Those that the caller made or entered, or may enter as an app's player. Newest first."""
        return self._http.items(Tournament, "/v1/tournaments", status=status, limit=100)

    def delete_tournament(self, tournament: Tournament | str) -> None:
        self._http.delete(route("/v1/tournaments/{}", tournament))

    def start_round(
        self,
        tournament: Tournament | str,
        round: int | None = None,
        *,
        on_stuck: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Start or resume that round; if none is named, the first unfinished, else the first unstarted.

        With none left it raises Conflict, whose `code` is "no_rounds_left".
        """
        body = {"deal": {"kind": "tournament", "id": id_of(tournament), "round": round}, "on_stuck": on_stuck}
        return self._http.post_once(Game, "/v1/games", body, key=idempotency_key)

    def tournament_leaderboard(
        self, tournament: Tournament | str, *, limit: int | None = 25, **filters: Unpack[RowFilters]
    ) -> TournamentBoard:
        """Up to `limit` rows; None for all."""
        path = route("/v1/tournaments/{}/leaderboard", tournament)
        return read_board(self._http, TournamentBoard, path, limit, filters)

    def tournament_results(self, tournament: Tournament | str) -> Iterator[TournamentResult]:
        return self._http.items(TournamentResult, route("/v1/tournaments/{}/results", tournament), limit=1000)

    def tournament_leaderboard_csv(self, tournament: Tournament | str) -> bytes:
        """Every row, as a file's contents."""
        return self._http.csv(route("/v1/tournaments/{}/leaderboard", tournament))

    def tournament_results_csv(self, tournament: Tournament | str) -> bytes:
        return self._http.csv(route("/v1/tournaments/{}/results", tournament))

    def create_series(
        self, name: str, *, every: str, idempotency_key: str | None = None, **terms: Unpack[SeriesTerms]
    ) -> Series:
        """With an app's key. `every` is "day", "week" or "month". The rest is as in `create_tournament`."""
        body = _body_of(terms, name=name, every=every, time_zone=str(terms.get("time_zone") or "UTC"))
        return self._http.post_once(Series, "/v1/series", body, key=idempotency_key)

    def series(self, series: Series | str, *, player: str | None = None) -> Series:
        """`player` is as in `daily`."""
        return self._http.get(Series, route("/v1/series/{}", series), player=player)

    def all_series(self) -> Iterator[Series]:
        """The app's, for it and its players. Newest first."""
        return self._http.items(Series, "/v1/series", limit=100)

    def stop_series(self, series: Series | str) -> Series:
        return self._http.call(Series, "POST", route("/v1/series/{}/stop", series))

    def editions(self, series: Series | str) -> Iterator[Tournament]:
        """Newest first."""
        return self._http.items(Tournament, route("/v1/series/{}/tournaments", series), limit=100)

    def start_series_round(
        self,
        series: Series | str,
        round: int | None = None,
        *,
        on_stuck: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """As `start_round`, in the open edition."""
        body = {"deal": {"kind": "series", "id": id_of(series), "round": round}, "on_stuck": on_stuck}
        return self._http.post_once(Game, "/v1/games", body, key=idempotency_key)

    def series_leaderboard(
        self, series: Series | str, *, limit: int | None = 25, **filters: Unpack[SeriesBoardFilters]
    ) -> TournamentBoard:
        """Up to `limit` rows; None for all. `period="month"` gives the season that holds `date`."""
        return read_board(
            self._http, TournamentBoard, route("/v1/series/{}/leaderboard", series), limit, filters
        )

    def series_leaderboard_csv(
        self, series: Series | str, *, period: str | None = None, date: Date | str | None = None
    ) -> bytes:
        """Every row, as a file's contents."""
        return self._http.csv(route("/v1/series/{}/leaderboard", series), period=period, date=date)
