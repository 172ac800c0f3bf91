"""What holds on every route: problems, CORS, logs, checked replies and the spec."""

import gzip
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from scorpion.api.openapi.examples import examples
from scorpion.api.openapi.spec import build_spec
from scorpion.api.resources.games import routes
from scorpion.api.route_table import ROUTES
from scorpion.rules.cards import DECK
from scorpion.runtime.logs import configure_logs

ORIGIN = {"Origin": "https://front.example"}


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/v2/games", 404, "not_found"),
        ("GET", "/v1/games/nope", 404, "not_found"),
        ("GET", "/v1/games/%7Bx%7D%00", 404, "not_found"),
        ("GET", "/v1//games", 404, "not_found"),
        ("GET", "/web/../api/app.py", 404, "not_found"),
        ("PUT", "/v1/games", 405, "method_not_allowed"),
        ("PUT", "/v1/games/", 405, "method_not_allowed"),
        ("GET", "/v1/players/me", 401, "unauthorized"),
    ],
)
def test_every_error_is_a_problem_document_that_other_origins_can_read(api, method, path, status, code):
    response = api.send(method, path, headers=ORIGIN)
    assert (response.status_code, response.content_type) == (status, "application/problem+json")
    assert (response.json["status"], response.json["code"]) == (status, code)
    assert {"type", "title", "detail"} <= set(response.json)
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert response.headers.get("Allow") == ("OPTIONS, POST" if status == 405 else None)
    assert response.headers.get("WWW-Authenticate") == ("Bearer" if status == 401 else None)


def test_a_preflight_allows_the_headers_that_clients_send(api):
    asked = {
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    headers = api.send("OPTIONS", "/v1/games/x", headers=ORIGIN | asked).headers
    assert "DELETE" in headers["Access-Control-Allow-Methods"]
    assert headers["Access-Control-Allow-Headers"].replace(" ", "") == "authorization,idempotency-key"
    exposed = api.send("GET", "/v1/variants", headers=ORIGIN).headers["Access-Control-Expose-Headers"]
    assert {"ETag", "Location", "Retry-After", "RateLimit"} <= set(exposed.split(", "))


def test_the_origins_are_a_setting(make_api):
    api = make_api(cors_origins=("https://front.example",))

    def allowed(origin):
        return api.send("GET", "/healthz", headers={"Origin": origin}).headers.get(
            "Access-Control-Allow-Origin"
        )

    assert allowed("https://front.example") == "https://front.example"
    assert api.send("GET", "/healthz").headers["Vary"] == "Origin"
    assert allowed("https://frontXexample") is allowed("https://front.example.evil.example") is None


@pytest.mark.parametrize("header", ["Bearer sp_" + "0" * 50, "Bearer nonsense", "Bearer", "Basic eDp5", ""])
def test_a_wrong_token_is_a_401_never_an_anonymous_call(api, header):
    path = f"/v1/games/{api.start(1)['id']}"
    for method, where in (
        ("POST", "/v1/games"),
        ("GET", path),
        ("POST", path + "/moves"),
        ("GET", "/v1/games/x"),
    ):
        assert api.send(method, where, headers={"Authorization": header}).status_code == 401


def test_a_body_that_was_cut_off_is_not_taken_for_an_empty_one(api):
    game = api.act(api.start(1), "moves", {"card": "7D"})
    cut_off = {"CONTENT_LENGTH": "12", "wsgi.input": io.BytesIO()}
    assert api.send("POST", f"/v1/games/{game['id']}/undo", environ_overrides=cut_off).status_code == 400


@pytest.fixture
def log(make_api, capfd):
    configure_logs("info")
    return lambda: [json.loads(line) for line in capfd.readouterr().out.splitlines()]


def test_a_reply_that_breaks_its_schema_never_leaves_nor_reaches_the_log(log, make_api, monkeypatch):
    api, present = make_api(), routes.present_game
    monkeypatch.setattr(
        routes, "present_game", lambda game, now: present(game, now) | {"all": game.table.columns}
    )
    response = api.send("POST", "/v1/games")
    failure = log()[0]
    assert (response.status_code, response.json["code"]) == (500, "internal_error")
    assert (failure["request_id"], failure["exception"]["type"]) == (
        response.headers["X-Request-Id"],
        "BadReply",
    )
    assert not any(f'"{card}"' in response.text + json.dumps(failure) for card in DECK)


def test_the_log_has_a_line_for_each_request_and_no_secret(log, make_api):
    api = make_api()
    player, game = api.player("Zed"), api.start(1)
    refused = player.send(
        "POST", f"/v1/games/{game['id']}/moves", {"card": "JD"}, {"Idempotency-Key": "hush"}
    )
    api.get(f"/v1/games/{game['id']}/nope", expect=404)
    lines = log()
    assert [line["status"] for line in lines] == [201, 201, 409, 404]
    assert lines[2]["route"] == "/v1/games/{game_id}/moves"
    assert (lines[2]["code"], lines[2]["request_id"]) == ("illegal_move", refused.headers["X-Request-Id"])
    assert not any(secret in json.dumps(lines) for secret in (player.token, game["id"], "JD", "hush", "Zed"))


def test_health_readiness_and_metrics_answer(api):
    assert api.get("/healthz") == api.get("/readyz") == {"status": "ok"}
    assert (
        'scorpion_request_seconds_count{method="GET",route="/readyz",status="200"}'
        in api.send("GET", "/metrics").text
    )


def test_the_committed_spec_is_fresh(api):
    written = subprocess.check_output([sys.executable, "-m", "scorpion.api.openapi.spec"])
    assert (Path(__file__).parents[2] / "openapi.yaml").read_bytes() == written, "run `make openapi`"
    assert api.get("/openapi.json") == build_spec()


def test_every_body_and_reply_has_an_example_that_fits_its_schema():
    components = build_spec()["components"]
    for route in ROUTES:
        for schema in filter(None, (route.body, route.reply)):
            name = schema.__name__.removesuffix("Schema")
            validator = jsonschema_rs.validator_for(
                {"$ref": f"#/components/schemas/{name}", "components": components}
            )
            assert validator.is_valid(components["schemas"][name]["examples"][0]), name
        if route.body:
            assert route.body().load(dict(examples()[route.body.__name__.removesuffix("Schema")])) is not None


def test_the_spec_promises_only_what_a_real_game_says(api):
    game = api.start(1)
    assert api.act(game, "solution") == examples()["Solution"]
    assert api.act(game, "hint") == examples()["Hint"]
    api.act(game, "actions", {"actions": [examples()["MoveRequest"], {"type": "resign"}]})
    assert api.read(game, "review") == examples()["Review"]


@pytest.mark.parametrize("header", [{"If-Match": '"x"'}, {"Range": "bytes=99999999-"}])
def test_a_static_file_is_served_whole_whatever_is_asked_of_it(api, header):
    assert api.send("GET", "/docs/swagger-ui.css", headers=header).status_code == 200


@pytest.mark.parametrize(("name", "most_bytes"), [("scorpion.js", 15_000), ("table.js", 60_000)])
def test_the_sdk_goes_compressed_to_any_origin_whatever_the_api_allows(make_api, name, most_bytes):
    api = make_api(cors_origins=("https://other.example",))
    plain = api.send("GET", f"/sdk/{name}", headers=ORIGIN)
    packed = api.send("GET", f"/sdk/{name}", headers=ORIGIN | {"Accept-Encoding": "gzip, br"})
    assert (gzip.decompress(packed.data), packed.headers["Content-Encoding"]) == (plain.data, "gzip")
    assert len(packed.data) <= most_bytes
    for reply in (plain, packed):
        assert (reply.mimetype, reply.headers.getlist("Access-Control-Allow-Origin")) == (
            "text/javascript",
            ["*"],
        )
        assert "Accept-Encoding" in reply.headers.getlist("Vary")
    again = api.send("GET", f"/sdk/{name}", headers={"If-None-Match": packed.headers["ETag"]})
    assert again.status_code == 304


def test_a_browser_may_keep_the_pages_files_only_under_their_own_digest(api):
    page = api.send("GET", "/")
    links = re.findall(r'"(web/[^"]+)"', page.text)
    assert {api.send("GET", f"/{link}").headers["Cache-Control"] for link in links} == {
        "max-age=31536000, immutable"
    }
    assert (
        api.send("GET", "/web/page.js?v=0").headers["Cache-Control"]
        == page.headers["Cache-Control"]
        == "no-cache"
    )


def test_head_gives_the_headers_of_get_and_no_body(api):
    got, head = api.send("GET", "/v1/variants"), api.send("HEAD", "/v1/variants")
    assert (head.data, head.headers["Content-Length"]) == (b"", str(len(got.data)))
