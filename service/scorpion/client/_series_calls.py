"""The client's calls about series."""

from collections.abc import Iterator, Sequence
from datetime import date as Date
from typing import TypedDict, Unpack
from zoneinfo import ZoneInfo

from scorpion.client._boards import read_board
from scorpion.client._games import Game
from scorpion.client._http import Http, id_of, segment
from scorpion.client._tournament_calls import Terms, body_of
from scorpion.client._tournaments import Series, Tournament, TournamentBoard


class SeriesTerms(Terms, total=False):
    time_zone: ZoneInfo | str
    duration: int


class SeriesBoardFilters(TypedDict, total=False):
    period: str
    date: Date | str
    players: Sequence[str]
    around: str
    cursor: str | None


class SeriesCalls:
    """Each takes a Series or its id."""

    _http: Http

    def create_series(
        self, name: str, *, every: str, idempotency_key: str | None = None, **terms: Unpack[SeriesTerms]
    ) -> Series:
        """With an app's key. `every` is "day", "week" or "month". The rest is as in `create_tournament`."""
        body = body_of(terms, name=name, every=every, time_zone=str(terms.get("time_zone") or "UTC"))
        return self._http.post_once(Series, "/v1/series", body, key=idempotency_key)

    def series(self, series: Series | str, *, player: str | None = None) -> Series:
        """`player` is as in `daily`."""
        return self._http.get(Series, _path(series), player=player)

    def all_series(self) -> Iterator[Series]:
        """The app's, for it and its players. Newest first."""
        return self._http.items(Series, "/v1/series", limit=100)

    def stop_series(self, series: Series | str) -> Series:
        return self._http.call(Series, "POST", f"{_path(series)}/stop")

    def editions(self, series: Series | str) -> Iterator[Tournament]:
        """Newest first."""
        return self._http.items(Tournament, f"{_path(series)}/tournaments", limit=100)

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
        return read_board(self._http, TournamentBoard, f"{_path(series)}/leaderboard", limit, dict(filters))

    def series_leaderboard_csv(
        self, series: Series | str, *, period: str | None = None, date: Date | str | None = None
    ) -> bytes:
        """Every row, as a file's contents."""
        return self._http.csv(f"{_path(series)}/leaderboard", period=period, date=date)


def _path(series: Series | str) -> str:
    return f"/v1/series/{segment(id_of(series))}"
