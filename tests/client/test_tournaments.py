"""A tournament through the client, on a real server."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from scorpion.client import Client, Conflict, Entry, Forbidden, InvalidRequest
from tests.support.servers import run_scorpion


def test_a_match_from_making_it_to_its_board(server, player):
    soon = datetime.now(UTC) + timedelta(hours=1)
    with pytest.raises(InvalidRequest, match="needs a zone"):
        player.create_tournament("Match", ends_at=soon.replace(tzinfo=None))
    later = player.create_tournament("Later", starts_at=soon, ends_at=soon + timedelta(hours=1))
    match = player.create_tournament("Match", ends_at=soon, rounds=2, kind="bot", difficulty="easy")
    assert list(player.tournaments(status="upcoming")) == [later]
    player.delete_tournament(later)

    games = [player.resign(player.start_round(match)) for _ in range(2)]
    assert [(game.deal.id, game.deal.round) for game in games] == [(match.id, 1), (match.id, 2)]
    assert player.start_round(match.id, 1) == games[0]
    with pytest.raises(Conflict) as refused:
        player.start_round(match)
    assert refused.value.code == "no_rounds_left"
    assert list(player.my_games(tournament=match.id)) == games[::-1]
    assert [(one.id, one.me) for one in player.tournaments()] == [(match.id, Entry(2, 2, 0))]
    (row,) = player.tournament_leaderboard(match, around="me").rows
    assert (row.rank, row.played, row.score) == (1, 2, sum(game.score for game in games))
    with pytest.raises(Forbidden):
        list(player.tournament_results(match))


def test_an_app_reads_its_tournaments_results(server):
    created = run_scorpion("apps", "create", "Portal", redis_url=server.redis_url).stdout
    with Client(server.url, token=re.search(r"sa_\w+", created)[0]) as portal:
        cup = portal.create_tournament("Cup", ends_at=datetime.now(UTC) + timedelta(hours=1))
        portal.put_app_player("u1")
        with Client(server.url, token=portal.add_app_player_token("u1").token) as player:
            game = player.resign(player.start_round(cup))
        (result,) = portal.tournament_results(cup)
        assert (result.game_id, result.external_id, result.excluded) == (game.id, "u1", False)
        assert portal.tournament(cup.id).entrants == 1
