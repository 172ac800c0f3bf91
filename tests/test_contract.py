"""schemathesis against the running service: each operation of the spec, as each caller that it admits."""

import json
import subprocess
import sys

import pytest

from scorpion.api.openapi.spec import build_spec
from scorpion.usecases.services import system_clock
from tests.support.gunicorn import CONFIG, gunicorn
from tests.support.tournaments import after, make

# Left out: negative_data_rejection, since the contract takes "3" for 3; and positive_data_acceptance,
# since no schema can say which moves are legal. So are the checks that guess how resources are related.
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
    "allow_header_conformance",
]
NOT_FUZZED = {
    "followGame": "A stream never ends.",
    "testWebhook": "It would send a request to a made-up URL.",
}
# Each can end the caller's access, and so has a run of its own after the others.
LAST = ["revokeToken", "deleteMe"]
NOBODY = "nobody"
OPERATIONS = {
    operation["operationId"]: operation | {"route": (method.upper(), path)}
    for path, methods in build_spec()["paths"].items()
    for method, operation in methods.items()
}


def callers_of(operation):
    """The names of its security schemes, with NOBODY if it can be called without a token."""
    return {next(iter(schemes), NOBODY) for schemes in operation["security"] or [{}]}


def things_of(api, caller):
    """The caller's token, and by parameter some values that name what exists. No fuzzer would guess them."""
    api.clock.now = system_clock()
    player, portal = api.player(), api.portal()
    owner = api if caller == NOBODY else player
    maker = portal if caller == "appKey" else player
    games = [owner.start(1, reserve="anytime") for _ in range(8)]
    for game in games[::2]:
        owner.act(game, "resign")
    starts = [None, after(api.clock, seconds=1800)] * 3  # only one that has not begun can be deleted
    return None if caller == NOBODY else maker.token, {
        "path.game_id": [game["id"] for game in games],
        "path.player_id": [player.id],
        "path.token_id": [player.post("/v1/players/me/tokens")["id"]],
        "path.tournament_id": [make(maker, starts_at=start)["id"] for start in starts],
        "body.code": [api.player().post("/v1/players/me/pairings")["code"]],
    }


def configuration(values):
    """For schemathesis.toml: each parameter mostly takes one of its values."""
    return "".join(
        f"dictionaries.d{number}.values = {json.dumps(known)}\n"
        f'parameters."{name}" = {{ dictionary = "d{number}", probability = 0.8 }}\n'
        for number, (name, known) in enumerate(values.items())
    )


def fuzz(folder, url, token, names):
    command = [sys.executable, "-m", "schemathesis.cli", "--no-color", "run", f"{url}/openapi.json"]
    command += ["--checks", ",".join(CHECKS), "--seed", "1"]
    command += [f"--include-operation-id={name}" for name in names]
    command += ["--max-examples", "15", "--generation-database", "none", "--suppress-health-check", "all"]
    command += ["--header", f"Authorization: Bearer {token}"] if token else []
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stdout + run.stderr


def operations_called(log):
    """Those that the server has logged, unless it refused the token or the method."""
    lines = [json.loads(line) for line in log.splitlines() if '"event":"request"' in line]
    routes = {(line["method"], line["route"]) for line in lines if line["status"] not in (401, 405)}
    return {name for name, operation in OPERATIONS.items() if operation["route"] in routes}


@pytest.mark.parametrize("caller", sorted(set().union(*map(callers_of, OPERATIONS.values()))))
def test_no_request_gets_a_500_or_a_reply_outside_the_spec(api, tmp_path, caller):
    assert {*NOT_FUZZED, *LAST} <= OPERATIONS.keys()
    names = {name for name in OPERATIONS if caller in callers_of(OPERATIONS[name])} - NOT_FUZZED.keys()
    token, values = things_of(api, caller)
    (tmp_path / "schemathesis.toml").write_text(configuration(values))
    # gunicorn alone: with no background worker, nothing is ever sent to a made-up webhook URL.
    settings = {
        "redis_url": api.settings.redis_url,
        "workers": 1,
        "rate_limits": "off",
        "redis_timeout_seconds": 20,
    }
    with gunicorn(tmp_path, CONFIG, **settings) as (_, url):
        for group in [sorted(names - {*LAST}), *([name] for name in LAST if name in names)]:
            fuzz(tmp_path, url, token, group)
    called = operations_called((tmp_path / "log").read_text())
    assert names - called == set()
    assert called & NOT_FUZZED.keys() == set()
