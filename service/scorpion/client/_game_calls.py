"""The client's calls about games."""

import re
from collections.abc import Iterator, Sequence
from datetime import date as Date
from typing import Any

from scorpion.client._errors import GameOver, ScorpionError
from scorpion.client._games import Action, Analysis, Game, Hint, HistoryItem, Review, Solution, Variant
from scorpion.client._http import Http, id_of, route
from scorpion.client._playing import MAX_ACTIONS, Strategy, play_to_end
from scorpion.client._records import Daily


class GameCalls:
    """Given a Game, an action applies only at its version. Given an id, it applies to the game as it is."""

    _http: Http

    def start_game(
        self,
        *,
        variant: str | None = None,
        reserve: str | None = None,
        completed_runs: str | None = None,
        deal: str | int | Date | Sequence[str] | None = None,
        difficulty: str | None = None,
        on_stuck: str | None = None,
        ranked: bool | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """`deal` is "random", "winnable", "daily", a deal's number, a daily's date, or 52 cards.

        The last three may be text: "#ms5", "12,345", "2026-12-24", "KD 3H 10D ...".
        `difficulty` is "easy", "medium" or "hard", and implies a winnable deal.
        """
        body = {
            "variant": variant,
            "reserve": reserve,
            "completed_runs": completed_runs,
            "deal": _deal(deal) if difficulty is None else {**(_deal(deal) or {}), "difficulty": difficulty},
            "on_stuck": on_stuck,
            "ranked": ranked,
        }
        return self._http.post_once(Game, "/v1/games", body, key=idempotency_key)

    def game(self, game: Game | str, *, version: int | None = None) -> Game:
        """The game as it is now, or as it was at an earlier version."""
        return self._http.get(Game, route("/v1/games/{}", game), version=version)

    def copy_game(self, game: Game | str, *, version: int = 0, idempotency_key: str | None = None) -> Game:
        """A new unranked game, with the table as it stood at this version of a finished one."""
        path = route("/v1/games/{}/copy", game)
        return self._http.post_once(Game, path, {"version": version}, key=idempotency_key)

    def delete_game(self, game: Game | str) -> None:
        self._http.delete(route("/v1/games/{}", game))

    def history(self, game: Game | str) -> Iterator[HistoryItem]:
        return self._http.items(HistoryItem, route("/v1/games/{}/history", game))

    def follow(self, game: Game | str) -> Iterator[Game]:
        """The game now and after each change, until it is over. Versions may be skipped, never repeated."""
        version = -1
        for data in self._http.events(route("/v1/games/{}/events", game)):
            latest = self._http.decode(Game, data)
            if latest.version != version or latest.over:
                version = latest.version
                yield latest
            if latest.over:
                return

    def act(self, game: Game | str, *actions: Action, idempotency_key: str | None = None) -> Game:
        """Take one action, or several: all or none."""
        body = {"actions": actions, **_at_version(game)}
        return self._http.post_once(Game, route("/v1/games/{}/actions", game), body, key=idempotency_key)

    def move(self, game: Game | str, card: str, to: int | None = None) -> Game:
        return self.act(game, Action("move", card, to))

    def deal(self, game: Game | str) -> Game:
        return self.act(game, Action("deal"))

    def undo(self, game: Game | str, steps: int = 1) -> Game:
        return self.act(game, Action("undo", steps=steps))

    def redo(self, game: Game | str, steps: int = 1) -> Game:
        return self.act(game, Action("redo", steps=steps))

    def restart(self, game: Game | str) -> Game:
        return self.act(game, Action("restart"))

    def resign(self, game: Game | str) -> Game:
        """Works at any version."""
        return self.act(id_of(game), Action("resign"))

    def play(self, game: Game, strategy: Strategy, *, max_actions: int = MAX_ACTIONS) -> Game:
        """Play to the end with `strategy(game)`, and return the finished game.

        A list of actions goes as one batch. It resigns when the game is stuck, when the strategy returns
        None or no actions, after `max_actions` actions, and before it lets any exception through.
        """
        try:
            return play_to_end(self, game, strategy, max_actions)
        except BaseException as error:
            try:
                self.resign(game)
            except GameOver:
                pass
            except ScorpionError as failure:
                error.add_note(f"Game {game.id} could not be resigned: {failure}")
            raise

    def hint(self, game: Game | str) -> Hint:
        """Counts as an assist, so the game is no longer clean, unless it has no action."""
        return self._http.call(Hint, "POST", route("/v1/games/{}/hint", game), _at_version(game))

    def solution(self, game: Game | str) -> Solution:
        return self._http.call(Solution, "POST", route("/v1/games/{}/solution", game), _at_version(game))

    def deck(self, game: Game | str) -> tuple[str, ...]:
        """In dealing order, wherever a solution is given."""
        return self._http.get(dict[str, tuple[str, ...]], route("/v1/games/{}/deck", game))["deck"]

    def review(self, game: Game | str) -> Review:
        return self._http.get(Review, route("/v1/games/{}/review", game))

    def analysis(self, game: Game | str) -> Analysis:
        """A finished game beside the hints. Many matches are evidence of help, not proof."""
        return self._http.get(Analysis, route("/v1/games/{}/analysis", game))

    def variants(self) -> Iterator[Variant]:
        return self._http.items(Variant, "/v1/variants")

    def daily(
        self, date: Date | str = "today", *, variant: str | None = None, player: str | None = None
    ) -> Daily:
        """With an app's key, `player` is the external id of the one whose `me` to read."""
        return self._http.get(Daily, route("/v1/daily/{}", date), variant=variant, player=player)


def _at_version(game: Game | str) -> dict[str, int]:
    return {"version": game.version} if isinstance(game, Game) else {}


def _deal(deal: str | int | Date | Sequence[str] | None) -> dict[str, Any] | None:
    """Only tells which kind of deal is meant. The service reads it, and says what is wrong with it."""
    if deal is None:
        return None
    if isinstance(deal, Date):
        return {"kind": "daily", "date": deal}
    if not isinstance(deal, Sequence):
        return {"kind": "numbered", "number": str(deal)}
    if not isinstance(deal, str):
        return {"kind": "custom", "deck": list(deal)}
    text = deal.strip()
    if re.fullmatch(r"(?i)today|\d{4}[-/.]\d\d?[-/.]\d\d?", text):
        return {"kind": "daily", "date": text}
    if re.fullmatch(r"(?i)[#\s]*(ms)?[\W_]*\d[\W\d_]*", text) and not re.search("[♠-♧]", text):
        return {"kind": "numbered", "number": text}
    if re.search(r"[\s,;]", text):
        return {"kind": "custom", "deck": text}
    return {"kind": text}
