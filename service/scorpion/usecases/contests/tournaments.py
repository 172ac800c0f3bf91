"""Making, reading and deleting tournaments."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, cast

from scorpion.model.contests.tournament import Scorecard
from scorpion.model.players import Caller, Player, is_app
from scorpion.model.results import Result, result_of
from scorpion.model.time import DAY, SECOND
from scorpion.model.tournaments import (
    MAX_LENGTH,
    MAX_NOT_OVER,
    MIN_LENGTH,
    Terms,
    Tournament,
    TournamentStatus,
)
from scorpion.refusals import Conflict, InvalidField, NotFound, Refusal
from scorpion.store.codecs import fingerprints
from scorpion.store.damage import Damaged
from scorpion.store.games import Lookup
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import new_tournament_id
from scorpion.usecases.apps.privacy import is_hidden
from scorpion.usecases.games.listing import current_games
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.callers import wrong_token
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.words.sentences import Sentence, say

# A list that is filtered looks at this many for one page, which may then be short.
_LOOKED_AT_A_PAGE = 2000
_AT_ONCE = 200
_RESULTS_PASSED_OVER = 10


class Overview(NamedTuple):
    """A tournament as it stands for one caller."""

    tournament: Tournament
    status: TournamentStatus
    entrants: int = 0
    scorecard: Scorecard = Scorecard()


def make_tournament(services: Services, maker: Caller, terms: Terms, key: str | None) -> Overview:
    store, now = services.store, services.clock()
    if maker.role == "player":
        _check_may_make(get_player(services, maker.id))
    request_key = RequestKey.of(key, fingerprints.of_new_tournament(terms), maker)

    def make() -> Tournament:
        new = Tournament(new_tournament_id(), maker, now, terms)
        _check_times(new, now)
        outcome = store.tournaments.list_as_made(new, request_key)
        if outcome == "gone":
            raise wrong_token()
        if outcome == "too_many":
            raise Conflict("limit_reached.tournaments", max=MAX_NOT_OVER)
        store.tournaments.save(new)
        return new

    def repeat(used_key: UsedKey) -> Tournament:
        first = Tournament(used_key.made, maker, used_key.at, terms)
        if not store.tournaments.is_listed(first):
            raise NotFound("no_such_tournament")
        if store.tournaments.get(first.id) is None:  # a failure cut the first request short
            store.tournaments.save(first)
        return first

    tournament = make_once(services, request_key, make, repeat)
    return Overview(tournament, tournament.status(tournament.created_at))


def get_tournament(services: Services, tournament_id: str, caller: Caller | None) -> Tournament:
    tournament = services.store.tournaments.get(tournament_id)
    if tournament is None or is_hidden(services, tournament.app_id, caller):
        raise NotFound("no_such_tournament")
    return tournament


def why_barred(services: Services, tournament: Tournament, caller: Caller | None) -> Sentence | None:
    """What would keep the caller out even after they had signed up, or chosen a name."""
    if caller is None:
        return tournament.why_not_for(Player("", "", "human", 0, {}))
    if caller.role == "app":
        return None
    player = get_player(services, caller.id)
    return tournament.why_not_for(player if player.app_id else player._replace(guest=False))


def overviews(services: Services, tournaments: Sequence[Tournament], caller: Caller | None) -> list[Overview]:
    entrants = services.store.board_pages.count_players(
        [tournament.contest.board for tournament in tournaments]
    )
    cards = [Scorecard()] * len(tournaments)
    if caller is not None and caller.role == "player":
        cards = scorecards(services, tournaments, caller.id)
    now, settled = services.clock(), services.store.outbox.settled()
    statuses = [it.status(now, settled.until_for(it.contest)) for it in tournaments]
    return list(map(Overview, tournaments, statuses, entrants, cards))


def scorecards(services: Services, tournaments: Sequence[Tournament], player_id: str) -> list[Scorecard]:
    cards = cast(
        list[Scorecard], services.store.outbox.standings(player_id, [it.contest for it in tournaments])
    )
    return [_up_to_date(services, player_id, *pair) for pair in zip(tournaments, cards, strict=True)]


def rounds_in_play(services: Services, tournament: Tournament, ids: Sequence[str]) -> dict[str, int]:
    """By player. A board's row cannot tell a round in play from one that was lost with no score."""
    cards = cast(list[Scorecard | None], services.store.totals.standings_of(ids, tournament.contest))
    return {its_id: len(card.unfinished()) for its_id, card in zip(ids, cards, strict=True) if card}


def list_tournaments(
    services: Services, caller: Caller, statuses: Collection[TournamentStatus], before: str | None, limit: int
) -> tuple[list[Overview], str | None]:
    """Newest first, and the place to go on from."""
    player = get_player(services, caller.id) if caller.role == "player" else None
    owner = Caller("app", player.app_id) if player and player.app_id else caller
    now, settled = services.clock(), services.store.outbox.settled()

    def is_wanted(tournament: Tournament) -> bool:
        if player and player.app_id and tournament.why_not_for(player):
            return False
        return not statuses or tournament.status(now, settled.until_for(tournament.contest)) in statuses

    found: list[tuple[str, Tournament]] = []
    for _ in range(_LOOKED_AT_A_PAGE // _AT_ONCE):
        page = services.store.tournaments.newest(owner, before, _AT_ONCE)
        found += [(place, tournament) for place, tournament in page if tournament and is_wanted(tournament)]
        before = page[-1][0] if len(page) == _AT_ONCE else None
        if before is None or len(found) > limit:
            break
    if len(found) > limit:
        before = found[limit - 1][0]
    return overviews(services, [tournament for _, tournament in found[:limit]], caller), before


def made_by(services: Services, player_id: str) -> list[Overview]:
    """All that the player has made, newest first."""
    caller, cursor = Caller("player", player_id), None
    made: list[Overview] = []
    while True:
        found, cursor = list_tournaments(services, caller, (), cursor, _AT_ONCE)
        made += [it for it in found if it.tournament.maker == caller]
        if cursor is None:
            return made


def delete_tournament(services: Services, tournament_id: str, caller: Caller) -> None:
    tournament = get_tournament(services, tournament_id, caller)
    if caller != tournament.maker:
        raise Refusal("forbidden", say("not_the_maker"))
    if tournament.edition:
        raise Refusal("forbidden", say("tournament_is_kept.edition"))
    tournaments = services.store.tournaments
    if tournaments.is_played(tournament) or not tournaments.delete_unless_played(tournament):
        raise Refusal("forbidden", say("tournament_is_kept"))


def list_results(
    services: Services,
    tournament: Tournament,
    caller: Caller | None,
    first: int,
    limit: int,
    *,
    whole: bool = False,
) -> tuple[list[tuple[Result, Player]], int | None]:
    """In the order in which they came in, and the place to go on from. A page may be short.

    With `whole`, a damaged game or profile raises, and is not passed over.
    """
    store = services.store
    if services.clock() < tournament.secret_until and not is_app(caller, tournament.app_id):
        raise Refusal("forbidden" if caller else "unauthorized", say("results_are_secret"))
    found: list[tuple[int, Result, Player]] = []
    end = first + 2 * limit + _RESULTS_PASSED_OVER
    while len(found) <= limit and (game_ids := store.tournaments.results(tournament.id, first, limit + 1)):
        if first >= end:  # games that have been removed keep their places
            return [(result, player) for _, result, player in found], first
        games = store.games.load_many(game_ids)
        if whole:
            games = [
                game or store.games.load(Lookup(it)).game for it, game in zip(game_ids, games, strict=True)
            ]
        kept = [
            (place, result_of(game)) for place, game in enumerate(games, first) if game and game.end_reason
        ]
        players, damaged = store.players.find([result.player_id for _, result in kept])
        if whole and damaged:
            raise Damaged
        found += [
            (place, result, player)
            for place, result in kept
            if (player := players.get(result.player_id)) and not player.banned
        ]
        first += len(game_ids)
    next_place = found[limit][0] if len(found) > limit else None
    return [(result, player) for _, result, player in found[:limit]], next_place


def _up_to_date(services: Services, player_id: str, tournament: Tournament, card: Scorecard) -> Scorecard:
    # Games whose time is up are over, though the background worker may not have come by yet.
    if services.clock() >= tournament.ends_at:
        return card._replace(finished_rounds=card.started_rounds)
    if tournament.terms.time_limit:
        rounds = list(map(tournament.round, card.unfinished()))
        game_ids = services.store.game_index.round_tries(player_id, rounds)
        for game in current_games(services, list(filter(None, game_ids))):
            card = card.finished(result_of(game)) if game and game.end_reason else card
    return card


def _check_may_make(player: Player) -> None:
    if player.guest:
        raise Refusal("forbidden", say("name_needed.to_make"))
    if player.app_id is not None:
        raise Refusal("forbidden", say("managed_by_app.tournaments"))


def _check_times(tournament: Tournament, now: int) -> None:
    length = tournament.ends_at - tournament.starts_at
    if tournament.ends_at <= now:
        raise InvalidField("/ends_at", say("end_in_past"))
    if length <= 0:
        raise InvalidField("/ends_at", say("end_before_start"))
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        limits = say("tournament_length", min_seconds=MIN_LENGTH // SECOND, max_days=MAX_LENGTH // DAY)
        raise InvalidField("/ends_at", limits)
