"""Tournaments, the lists of their makers and entrants, and the order of their results."""

from collections.abc import Sequence
from itertools import chain

from scorpion.model.players import Caller
from scorpion.model.series import Series
from scorpion.model.tournaments import MAX_NOT_OVER, MAX_ROUNDS, Tournament
from scorpion.store import keys
from scorpion.store.codecs.tournaments import dump_tournament, load_tournament
from scorpion.store.damage import Record, decoded
from scorpion.store.idempotency import KeyedScript, Outcome, RequestKey
from scorpion.store.ids import TOURNAMENT_ID
from scorpion.store.redis.scans import scan_key
from scorpion.store.redis.scripts import Named, Redis, Script
from scorpion.store.repository import Repository

_LIST_AS_MADE = KeyedScript("list_tournament", MAX_NOT_OVER=MAX_NOT_OVER)
_ADD_RESULT, _DELETE_UNPLAYED = Script("add_tournament_result"), Script("delete_unplayed")

LIST_PLACE = f"[0-9]{{15}}-{TOURNAMENT_ID.pattern}"


class Tournaments(Repository):
    def get(self, tournament_id: str) -> Tournament | None:
        key = keys.tournament(tournament_id)
        stored = self._redis.get(key) if TOURNAMENT_ID.fullmatch(tournament_id) else None
        return decoded(Record(key), load_tournament, tournament_id, stored) if stored else None

    def get_many(self, ids: Sequence[str]) -> list[Tournament | None]:
        """None for those that are gone or damaged."""
        return self._load_each(ids, keys.tournament, load_tournament, "get")

    def list_as_made(self, tournament: Tournament, key: RequestKey | None) -> Outcome:
        """The first step of making one, in its maker's slot. Lists skip it until `save` has followed."""
        maker = tournament.maker
        its = {
            "maker": keys.profile(maker.id) if maker.role == "player" else keys.app(maker.id),
            "list": keys.tournament_list(maker),
            "not_over": keys.tournaments_not_over(maker),
        }
        return list_as_made(self._redis, its, key, tournament, tournament.ends_at)

    def is_listed(self, tournament: Tournament) -> bool:
        return self._redis.zscore(keys.tournament_list(tournament.maker), list_place(tournament)) is not None

    def save(self, tournament: Tournament) -> None:
        """The first to be stored stays. It works on a full Redis, where a series must still be read."""
        by_end = "NX", tournament.ends_at, tournament.id
        self._write_when_full("ZADD", keys.TOURNAMENTS, *by_end)
        if tournament.app_id is not None:
            self._write_when_full("ZADD", keys.TOURNAMENTS_TO_ANNOUNCE, *by_end)
        self._write_when_full("SET", keys.tournament(tournament.id), dump_tournament(tournament), "NX")

    def is_played(self, tournament: Tournament) -> bool:
        return bool(self._redis.exists(*_deals(tournament.id, tournament.terms.rounds)))

    def delete_unless_played(self, tournament: Tournament) -> bool:
        """A round is dealt only while the record exists, so no game can start afterwards."""
        deals = _deals(tournament.id, tournament.terms.rounds)
        self._unlist(tournament)  # first, so that a failed call can be repeated
        if _DELETE_UNPLAYED(self._redis, {"tournament": keys.tournament(tournament.id), "deals": deals}):
            self.delete(tournament)
            return True
        maker = tournament.maker
        self._write_when_full("ZADD", keys.tournament_list(maker), 0, list_place(tournament))
        self._write_when_full("ZADD", keys.tournaments_not_over(maker), tournament.ends_at, tournament.id)
        return False

    def delete(self, tournament: Tournament) -> None:
        """All but what lies with its entrants. The record goes last, so a failed call can be repeated."""
        self._unlist(tournament)
        self._redis.delete(keys.fence(tournament.contest))
        self.discard(tournament.id, tournament.terms.rounds)

    def discard(self, tournament_id: str, rounds: int = MAX_ROUNDS) -> None:
        """All that can be found without reading it."""
        deals = _deals(tournament_id, rounds)
        # Together, so that no late result can be added in between.
        self._redis.unlink(keys.tournament(tournament_id), keys.tournament_results(tournament_id), *deals)
        self.mark_announced(tournament_id)
        self._redis.zrem(keys.TOURNAMENTS, tournament_id)

    def ended_by(self, time: int) -> list[str]:
        return self._ended_in(keys.TOURNAMENTS, time)

    def delete_by_id(self, tournament_id: str) -> None:
        if tournament := self.get(tournament_id):
            self.delete(tournament)
        else:
            self.discard(tournament_id, 0)

    def forget_entry(self, tournament_id: str, player_id: str) -> None:
        """Once a tournament is gone, remove its place in an entrant's list, and their tries."""
        its_list, tries = keys.tournament_list(Caller("player", player_id)), keys.tries(player_id)
        for place, _ in chain(*scan_key(self._redis, "ZSCAN", its_list, f"*-{tournament_id}")):
            self._redis.zrem(its_list, place)
        if fields := list(chain(*scan_key(self._redis, "HSCAN", tries, f"{tournament_id}:*"))):
            self._redis.hdel(tries, *fields)

    def list_as_entered(self, tournament: Tournament, player_id: str) -> None:
        its_list, profile = keys.tournament_list(Caller("player", player_id)), keys.profile(player_id)
        self._write_when_full("ZADD", its_list, 0, list_place(tournament), owner=profile)

    def newest(self, caller: Caller, before: str | None, count: int) -> list[tuple[str, Tournament | None]]:
        """Places in the caller's list, each with its tournament unless that is gone."""
        places, ids = self._newest_in(keys.tournament_list(caller), before, count)
        return list(zip(places, self.get_many(ids), strict=True))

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
        return self._ended_in(keys.TOURNAMENTS_TO_ANNOUNCE, ended_by)

    def suspect_boards(self, ended_by: int) -> None:
        """Have the boards of those that are about to be announced looked into."""
        for tournament in filter(None, self.get_many(self.to_announce(ended_by))):
            self.report([Record(keys.standings(tournament.contest, None))])

    def mark_announced(self, tournament_id: str) -> None:
        self._redis.zrem(keys.TOURNAMENTS_TO_ANNOUNCE, tournament_id)

    def _unlist(self, tournament: Tournament) -> None:
        if edition := tournament.edition:
            self._redis.zrem(keys.editions(tournament.maker.id, edition.series_id), tournament.id)
        self._redis.zrem(keys.tournament_list(tournament.maker), list_place(tournament))
        self._redis.zrem(keys.tournaments_not_over(tournament.maker), tournament.id)

    def _ended_in(self, key: str, time: int) -> list[str]:
        return self._ids_in(key, TOURNAMENT_ID, self._redis.zrangebyscore(key, "-inf", time))


def list_as_made(
    redis: Redis,
    its: Named,
    key: RequestKey | None,
    made: Tournament | Series,
    end: int | str,
    record: bytes = b"",
) -> Outcome:
    listed: Named = {"id": made.id, "member": list_place(made), "ends_at": end, "record": record}
    return _LIST_AS_MADE.make(redis, its, key, made=made.id, now=made.created_at, **listed)[0]


def list_place(made: Tournament | Series) -> str:
    return f"{made.created_at:015}-{made.id}"


def _deals(tournament_id: str, rounds: int) -> list[str]:
    return [keys.round_deal(tournament_id, number + 1) for number in range(rounds)]
