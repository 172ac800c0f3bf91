import json

import pytest
from click.testing import CliRunner

from scorpion.model.players import MAX_NAME_LENGTH
from scorpion.runtime.cli import main
from tests.support.api import Caller


@pytest.fixture
def run(api):
    def run(*arguments, status=0):
        outcome = CliRunner().invoke(main, ["apps", *arguments, "--redis-url", api.settings.redis_url])
        assert outcome.exit_code == status, outcome.output
        return outcome.stderr if status else json.loads(outcome.stdout)

    return run


def test_a_key_works_until_it_is_rotated_or_revoked(api, run):
    def status_with(app):
        return Caller(api, app["key"]).send("GET", "/v1/apps/me").status_code

    first = run("create", " Портал ")
    assert Caller(api, first["key"]).get("/v1/apps/me")["name"] == "Портал"
    second = run("rotate", first["id"].upper())
    assert (status_with(first), status_with(second)) == (401, 200)
    assert run("revoke", first["id"])["revoked"]
    assert status_with(second) == 401
    assert status_with(run("rotate", first["id"])) == 200


def test_the_list_shows_every_app_and_no_key(run):
    assert run("list") == []
    made = [run("create", name) for name in ("One", "x" * MAX_NAME_LENGTH)]
    for app in made:
        del app["key"]
    assert sorted(run("list"), key=lambda app: app["name"]) == made


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * (MAX_NAME_LENGTH + 1), "characters long"),
        (" ", "visible character"),
        ("two\nlines", "one line"),
        ("\udcff", "UTF-8"),
    ],
    ids=["long", "blank", "two lines", "not UTF-8"],
)
def test_a_name_is_checked_as_a_players_is(run, name, cause):
    assert cause in run("create", name, status=2)
    assert run("list") == []


@pytest.mark.parametrize("command", ["rotate", "revoke"])
def test_an_unknown_id_is_one_line_and_makes_nothing(api, run, command):
    assert run(command, "0" * 16, status=1) == "Error: There is no such app.\n"
    assert not list(api.redis.scan_iter())
