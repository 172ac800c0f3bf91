"""schemathesis against the running service, as nobody, a player and an app."""

import subprocess
import sys

import pytest

from tests.support.gunicorn import CONFIG, gunicorn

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
PATHS = {
    "nobody": "^/(healthz|readyz|metrics|v1/(games|variants|limits|daily|achievements|players$))",
    "player": "^/v1/(games$|players/|leaderboards)",
    "app": "^/v1/(apps|results|webhooks)",
}


@pytest.mark.parametrize("who", PATHS)
def test_no_request_gets_a_500_or_a_reply_outside_the_spec(api, tmp_path, who):
    # An app's player cannot delete itself half way through.
    portal = api.portal()
    token = {"nobody": None, "player": api.player_of(portal, "u1").token, "app": api.portal().token}[who]
    # gunicorn alone: with no background worker, nothing is ever sent to a made-up webhook URL.
    settings = {
        "redis_url": api.settings.redis_url,
        "workers": 1,
        "rate_limits": "off",
        "redis_timeout_seconds": 20,
    }
    with gunicorn(tmp_path, CONFIG, **settings) as (_, url):
        command = [sys.executable, "-m", "schemathesis.cli", "--no-color", "run", f"{url}/openapi.json"]
        command += ["--checks", ",".join(CHECKS), "--include-path-regex", PATHS[who], "--seed", "1"]
        # A stream never ends, and revoking the token would end the run.
        command += ["--exclude-operation-id", "followGame", "--exclude-operation-id", "revokeToken"]
        command += ["--exclude-operation-id", "testWebhook"]  # it would call a made-up URL
        command += ["--max-examples", "15", "--generation-database", "none", "--suppress-health-check", "all"]
        command += ["--header", f"Authorization: Bearer {token}"] if token else []
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900)
    print(run.stdout[-3000:])
    assert run.returncode == 0, run.stdout + run.stderr
    assert '"status":200' in (tmp_path / "log").read_text()
