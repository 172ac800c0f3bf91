"""The client's calls about tournaments."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, TypedDict, Unpack

from scorpion.client._boards import read_board
from scorpion.client._games import Game
from scorpion.client._http import Http, id_of, segment
from scorpion.client._tournaments import Tournament, TournamentBoard, TournamentResult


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


def body_of(terms: Mapping[str, Any], **more: object) -> dict[str, Any]:
    deal = {"kind": terms.get("deal"), "difficulty": terms.get("difficulty")}
    return {**terms, "deal": deal, "difficulty": None, **more}


class TournamentCalls:
    """Each takes a Tournament or its id."""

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
        body = body_of(terms, name=name, ends_at=ends_at)
        return self._http.post_once(Tournament, "/v1/tournaments", body, key=idempotency_key)

    def tournament(self, tournament: Tournament | str, *, player: str | None = None) -> Tournament:
        """`player` is as in `daily`."""
        return self._http.get(Tournament, _path(tournament), player=player)

    def tournaments(self, *, status: str | Sequence[str] | None = None) -> Iterator[Tournament]:
        """Those that the caller made or entered, or may enter as an app's player. Newest first."""
        return self._http.items(Tournament, "/v1/tournaments", status=status, limit=100)

    def delete_tournament(self, tournament: Tournament | str) -> None:
        self._http.delete(_path(tournament))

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
        self,
        tournament: Tournament | str,
        *,
        limit: int | None = 25,
        players: Sequence[str] | None = None,
        around: str | None = None,
        cursor: str | None = None,
    ) -> TournamentBoard:
        """Up to `limit` rows; None for all."""
        query = {"players": players, "around": around, "cursor": cursor}
        return read_board(self._http, TournamentBoard, f"{_path(tournament)}/leaderboard", limit, query)

    def tournament_results(self, tournament: Tournament | str) -> Iterator[TournamentResult]:
        return self._http.items(TournamentResult, f"{_path(tournament)}/results", limit=1000)

    def tournament_leaderboard_csv(self, tournament: Tournament | str) -> bytes:
        """Every row, as a file's contents."""
        return self._http.csv(f"{_path(tournament)}/leaderboard")

    def tournament_results_csv(self, tournament: Tournament | str) -> bytes:
        return self._http.csv(f"{_path(tournament)}/results")


def _path(tournament: Tournament | str) -> str:
    return f"/v1/tournaments/{segment(id_of(tournament))}"
