"""Tournaments, the lists of their makers and entrants, and the order of their results."""

from scorpion.model.players import Caller
from scorpion.model.tournaments import MAX_NOT_OVER, Tournament
from scorpion.store import keys
from scorpion.store.codecs.tournaments import dump_tournament, load_tournament
from scorpion.store.idempotency import KeyedScript, Outcome, RequestKey
from scorpion.store.ids import TOURNAMENT_ID
from scorpion.store.redis.scripts import Script
from scorpion.store.repository import Repository

_LIST = KeyedScript("list_tournament", MAX_NOT_OVER=MAX_NOT_OVER)
_ADD_RESULT = Script("add_tournament_result")

LIST_PLACE = f"[0-9]{{15}}-{TOURNAMENT_ID.pattern}"


class Tournaments(Repository):
    def get(self, tournament_id: str) -> Tournament | None:
        well_formed = TOURNAMENT_ID.fullmatch(tournament_id)
        stored = self._redis.get(keys.tournament(tournament_id)) if well_formed else None
        return load_tournament(tournament_id, stored) if stored else None

    def list_as_made(self, tournament: Tournament, key: RequestKey | None) -> Outcome:
        """The first step of making one, in its maker's slot. Lists skip it until `save` has followed."""
        maker = tournament.maker
        script_keys = {
            "maker": keys.profile(maker.id) if maker.role == "player" else keys.app(maker.id),
            "list": keys.tournament_list(maker),
            "not_over": keys.tournaments_not_over(maker),
        }
        listed = {"id": tournament.id, "member": _place_of(tournament), "ends_at": tournament.ends_at}
        return _LIST.make(
            self._redis, script_keys, key, made=tournament.id, now=tournament.created_at, version=0, **listed
        )[0]

    def is_listed(self, tournament: Tournament) -> bool:
        return self._redis.zscore(keys.tournament_list(tournament.maker), _place_of(tournament)) is not None

    def save(self, tournament: Tournament) -> None:
        self._redis.zadd(keys.TOURNAMENTS, {tournament.id: tournament.ends_at})
        if tournament.app_id is not None:
            self._redis.zadd(keys.TOURNAMENTS_TO_ANNOUNCE, {tournament.id: tournament.ends_at}, nx=True)
        self._redis.set(keys.tournament(tournament.id), dump_tournament(tournament))

    def delete(self, tournament: Tournament) -> None:
        """All but what lies with its entrants. The record goes last, so a failed call can be repeated."""
        self._redis.zrem(keys.tournament_list(tournament.maker), _place_of(tournament))
        self._redis.zrem(keys.tournaments_not_over(tournament.maker), tournament.id)
        self._redis.delete(keys.fence(tournament.contest))
        deals = [keys.round_deal(tournament.id, number + 1) for number in range(tournament.terms.rounds)]
        # Together, so that no late result can be added in between.
        self._redis.unlink(keys.tournament(tournament.id), keys.tournament_results(tournament.id), *deals)
        self._unindex(tournament.id)

    def ended_by(self, time: int) -> list[str]:
        return [found.decode() for found in self._redis.zrangebyscore(keys.TOURNAMENTS, "-inf", time)]

    def delete_by_id(self, tournament_id: str) -> None:
        if tournament := self.get(tournament_id):
            self.delete(tournament)
        else:
            self._unindex(tournament_id)

    def forget_entry(self, tournament_id: str, player_id: str) -> None:
        """Once a tournament is gone, remove its place in an entrant's list, and their tries."""
        its_list, tries = keys.tournament_list(Caller("player", player_id)), keys.tries(player_id)
        for place, _ in list(self._redis.zscan_iter(its_list, f"*-{tournament_id}", 1000)):
            self._redis.zrem(its_list, place)
        if fields := [field for field, _ in self._redis.hscan_iter(tries, f"{tournament_id}:*", 1000)]:
            self._redis.hdel(tries, *fields)

    def list_as_entered(self, tournament: Tournament, player_id: str) -> None:
        its_list, profile = keys.tournament_list(Caller("player", player_id)), keys.profile(player_id)
        self._write_when_full("ZADD", its_list, 0, _place_of(tournament), owner=profile)

    def newest(self, caller: Caller, before: str | None, count: int) -> list[tuple[str, Tournament | None]]:
        """Places in the caller's list, each with its tournament unless that is gone."""
        bound = "+" if before is None else f"({before}"
        places = [
            p.decode() for p in self._redis.zrevrangebylex(keys.tournament_list(caller), bound, "-", 0, count)
        ]
        ids = [place.partition("-")[2] for place in places]
        found = zip(places, ids, self._for_each(map(keys.tournament, ids), "get"), strict=True)
        return [(place, stored and load_tournament(its_id, stored)) for place, its_id, stored in found]

    def add_result(self, tournament_id: str, game_id: str) -> None:
        its = {
            "tournament": keys.tournament(tournament_id),
            "results": keys.tournament_results(tournament_id),
        }
        _ADD_RESULT(self._redis, its, game_id=bytes.fromhex(game_id))

    def results(self, tournament_id: str, first: int, count: int) -> list[str]:
        """Game ids. None is ever removed, so a place in this list stays good."""
        found = self._redis.zrange(keys.tournament_results(tournament_id), first, first + count - 1)
        return [game_id.hex() for game_id in found]

    def to_announce(self, ended_by: int) -> list[str]:
        """The ids of apps' tournaments whose end has not been sent to their webhooks."""
        found = self._redis.zrangebyscore(keys.TOURNAMENTS_TO_ANNOUNCE, "-inf", ended_by)
        return [tournament_id.decode() for tournament_id in found]

    def mark_announced(self, tournament_id: str) -> None:
        self._redis.zrem(keys.TOURNAMENTS_TO_ANNOUNCE, tournament_id)

    def _unindex(self, tournament_id: str) -> None:
        self.mark_announced(tournament_id)
        self._redis.zrem(keys.TOURNAMENTS, tournament_id)


def _place_of(tournament: Tournament) -> str:
    return f"{tournament.created_at:015}-{tournament.id}"
