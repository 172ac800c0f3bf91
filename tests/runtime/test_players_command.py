import json

import pytest
from click.testing import CliRunner

from scorpion.runtime.cli import main
from scorpion.usecases.services import system_clock
from scorpion.usecases.upkeep import checking
from tests.support.tournaments import make, read, start_round

NAME = "Something rude"


def run(api, *words, exit_code=0):
    outcome = CliRunner().invoke(main, ["players", *words, "--redis-url", api.settings.redis_url])
    assert outcome.exit_code == exit_code, outcome.output
    return outcome.stderr if exit_code else json.loads(outcome.stdout)


def test_a_ban_hides_a_player_everywhere_but_from_themselves_until_it_is_lifted(api):
    api.clock.now = system_clock()
    host, rude = api.player("Host"), api.player(NAME)
    cup = make(host)
    for player in (host, rude):
        player.act(start_round(player, cup), "resign")
        player.act(player.start(), "resign")

    assert run(api, "ban", rude.id.upper()) == run(api, "show", rude.id) | {"name": NAME, "banned": True}
    rude.act(rude.start(), "resign")
    assert "banned" in start_round(rude, cup, expect=403)["detail"]
    assert rude.get(f"/v1/players/{rude.id}")["name"] == NAME
    host.get(f"/v1/players/{rude.id}", expect=404)
    api.clock.advance(hours=2)

    def seen():
        boards = read(host, cup, "leaderboard"), host.get("/v1/leaderboards/win_rate")
        counts = [read(host, cup)["entrants"], len(read(host, cup, "results")["items"])]
        assert list(checking.check(api.services)) == []
        return {*counts, *(board["total"] for board in boards)}, NAME in str(boards)

    assert seen() == ({1}, False)
    assert not run(api, "unban", rude.id)["banned"]
    assert seen() == ({2}, True)
    assert sorted(row["played"] for row in api.get("/v1/leaderboards/win_rate")["items"]) == [1, 2]


def test_a_deleted_player_loses_their_token_and_their_rows(api):
    rude = api.player(NAME)
    rude.act(rude.start(), "resign")
    assert run(api, "delete", rude.id)["deleted"]
    rude.get("/v1/players/me", expect=401)
    assert api.get("/v1/leaderboards/win_rate")["total"] == 0


@pytest.mark.parametrize("command", ["show", "ban", "unban", "delete"])
def test_an_apps_player_and_an_unknown_id_are_refused(api, command):
    portal = api.portal()
    assert portal.id in run(api, command, api.player_of(portal, "u1").id, exit_code=1)
    assert "no such player" in run(api, command, "nobody", exit_code=1)
    assert not portal.get("/v1/apps/me/players/u1")["excluded"]
