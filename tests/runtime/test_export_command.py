import json

from click.testing import CliRunner

from scorpion.runtime.cli import main
from scorpion.store import keys


def export(api, *flags, exit_code=0):
    outcome = CliRunner().invoke(main, ["export", "--redis-url", api.settings.redis_url, *flags])
    assert outcome.exit_code == exit_code, outcome.output
    return {line["id"]: line for line in map(json.loads, outcome.stdout.splitlines())}, outcome.stderr


def test_it_writes_each_finished_game_as_the_api_gives_it_and_no_game_in_play(api):
    player = api.player()
    ranked = player.win(player.start("winnable"))
    api.clock.advance(days=1)
    anonymous = api.act(api.start(), "resign")
    player.start()

    lines, messages = export(api)
    assert lines == {
        game["id"]: {
            "type": "game",
            **api.read(game),
            "history": api.read(game, "history", limit=1000)["items"],
        }
        for game in (ranked, anonymous)
    }
    assert messages == "Games exported: 2\n"
    assert list(export(api, "--since", "2026-12-26")[0]) == [anonymous["id"]]
    assert list(export(api, "--before", "2026-12-26")[0]) == [ranked["id"]]


def test_an_unreadable_game_is_named_and_fails_the_command_after_the_rest_is_written(api):
    broken, sound = (api.act(api.start(), "resign") for _ in range(2))
    api.redis.setrange(keys.game(broken["id"]), 0, b"\x09")
    lines, messages = export(api, exit_code=1)
    assert list(lines) == [sound["id"]]
    assert f"Game {broken['id']} cannot be read" in messages


def test_days_that_cannot_be_right_are_refused(api):
    assert "earlier than" in export(api, "--since", "2027-01-02", "--before", "2027-01-01", exit_code=2)[1]
    assert "--since" in export(api, "--since", "yesterday", exit_code=2)[1]
