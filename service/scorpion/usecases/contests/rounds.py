"""A player's games in a tournament: starting a round, and listing those started."""

from collections.abc import Collection
from functools import partial

from scorpion.model.game import Deal, Game, Setup, Status
from scorpion.model.players import Caller
from scorpion.model.requests import NewRound
from scorpion.model.tournaments import Tournament
from scorpion.refusals import Conflict, InvalidField, Refusal, found
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey
from scorpion.store.ids import Credential, new_game_id, shard_of
from scorpion.store.memory import check_headroom
from scorpion.usecases.contests.series import get_series, open_edition
from scorpion.usecases.contests.tournaments import get_tournament, scorecards
from scorpion.usecases.games.listing import page_of_games
from scorpion.usecases.games.starting import (
    Started,
    create_game,
    draw_deal,
    identify_player,
    repeat_start,
    resume,
)
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.words.sentences import say


def start_round(
    services: Services, credential: Credential | None, wanted: NewRound, key: str | None
) -> Started:
    player_id = identify_player(services, credential)
    if player_id is None:
        raise Refusal("unauthorized", say("token_needed.tournament"))
    caller = Caller("player", player_id)
    series = get_series(services, wanted.tournament_id, caller) if wanted.of_series else None
    # Any edition will do for the checks, since all have the same terms.
    asked = series.edition(1) if series else get_tournament(services, wanted.tournament_id, caller)
    if why := asked.why_not_for(get_player(services, player_id)):
        raise Refusal("forbidden", why)
    _check_request(asked, wanted)
    request_key = RequestKey.of(key, fingerprints.of_new_round(wanted), caller)

    def make() -> Started:
        tournament = open_edition(services, series) if series else asked
        if tournament is None:
            stopped = series and series.last_edition is not None
            raise Conflict(
                "tournament_not_open.stopped" if stopped else "tournament_not_open.between_editions"
            )
        number = wanted.number or scorecards(services, [tournament], player_id)[0].next_round()
        if number > tournament.terms.rounds:
            raise Conflict("no_rounds_left")
        if setup := _setup_if_open(services, tournament, number, player_id, wanted):
            started = create_game(services, credential, setup, request_key, one_try=True)
        elif series and services.clock() >= tournament.ends_at:
            return make()  # it has just closed, and the next may be open
        else:
            (game_id,) = services.store.game_index.round_tries(player_id, [tournament.round(number)])
            started = resume(services, credential, game_id, request_key) if game_id else None
        if started is None:
            upcoming = tournament.status(services.clock()) == "upcoming"
            raise Conflict("tournament_not_open.upcoming" if upcoming else "tournament_not_open.closed")
        return started

    return make_once(services, request_key, make, partial(repeat_start, services, credential))


def list_rounds(
    services: Services,
    tournament_id: str,
    player_id: str,
    statuses: Collection[Status],
    before: int | None,
    limit: int,
) -> tuple[list[Game], int | None]:
    """From the highest round down, and the round to go on from."""
    tournament = get_tournament(services, tournament_id, Caller("player", player_id))

    def started(before: int | None, count: int) -> list[tuple[int, str]]:
        (card,) = scorecards(services, [tournament], player_id)
        last = tournament.terms.rounds if before is None else min(before - 1, tournament.terms.rounds)
        numbers = [number for number in range(last, 0, -1) if card.has_started(number)][:count]
        game_ids = services.store.game_index.round_tries(player_id, list(map(tournament.round, numbers)))
        return [(number, game_id) for number, game_id in zip(numbers, game_ids, strict=True) if game_id]

    return page_of_games(services, started, statuses, before, limit)


def _check_request(tournament: Tournament, wanted: NewRound) -> None:
    rules, rounds = tournament.terms.rules, tournament.terms.rounds
    its_own = rules._asdict() | {"variant": rules.variant.name}
    for option, value in wanted.options.items():
        if value != its_own[option]:
            raise InvalidField(f"/{option}", say("tournament_rules", value=its_own[option]))
    if wanted.number is not None and wanted.number > rounds:
        raise InvalidField("/deal/round", say("no_such_round", max=rounds))


def _setup_if_open(
    services: Services, tournament: Tournament, number: int, player_id: str, wanted: NewRound
) -> Setup | None:
    terms = tournament.terms
    if tournament.status(services.clock()) != "open":
        return None

    def draw() -> Deal:
        check_headroom()
        return draw_deal(services, terms.deal, terms.rules, terms.difficulty)

    deal = found(services.store.shared_deals.of_round(tournament, number, draw), "no_such_tournament")
    now = services.clock()
    if now >= tournament.ends_at:  # drawing takes a moment
        return None
    assists = terms.assists == "allowed"
    on_stuck = wanted.on_stuck if assists else "end"  # with no undo, a stuck game cannot go on
    game_id = new_game_id(shard_of(player_id))
    return Setup(
        game_id,
        terms.rules,
        deal,
        player_id,
        False,
        on_stuck,
        now,
        assists_allowed=assists,
        time_limit=terms.time_limit,
    )
