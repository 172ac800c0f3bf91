"""Behind a proxy, and under a URL prefix."""

import re
from urllib.parse import urljoin

import pytest
from structlog.testing import capture_logs

from scorpion.api.http.rates import Rate


@pytest.mark.parametrize(
    ("same", "other"),
    [
        (["127.0.0.7:5001", "127.0.0.7:5002", "127.0.0.7", "[::ffff:127.0.0.7]:80"], "127.0.0.8:5001"),
        (
            ["[2001:db8::1]:5001", "[2001:db8::2]:5002", "2001:db8::1:5003", "[2001:db8::1]"],
            "[2001:db8:1::1]:1",
        ),
        (['"1, 127.0.0.7', '"2\\", 127.0.0.7', '3,"4, 127.0.0.7', ',,"127.0.0.7"'], '"1, 127.0.0.8'),
    ],
)
def test_a_forwarded_port_or_a_quote_does_not_make_a_new_caller(make_api, same, other):
    api = make_api(trusted_proxies=1, rate_limits=True, rate_signups=Rate(3, 3600))

    def sign_up(address):
        return api.send("POST", "/v1/players", {"name": "A"}, {"X-Forwarded-For": address}).status_code

    assert [sign_up(address) for address in [*same, other]] == [201, 201, 201, 429, 201]


@pytest.mark.parametrize(
    "prefixed",
    [{"base_url": "http://localhost/games/cards"}, {"headers": {"X-Forwarded-Prefix": "/games/cards/"}}],
)
def test_a_prefix_is_kept_in_locations_and_in_the_docs(make_api, prefixed):
    api = make_api(trusted_proxies=2)
    for path, body in (("/v1/games", {}), ("/v1/players", {"name": "A"})):
        made = api.send("POST", path, body, **prefixed)
        assert made.headers["Location"] == f"/games/cards{path}/{made.json['id']}"
    assert api.send("GET", "/openapi.json", **prefixed).json["servers"] == [{"url": "/games/cards"}]
    for page in ("/docs", "/docs/"):
        links = re.findall(r'(?:href|src)="(?!data:)(.*?)"', api.send("GET", page, **prefixed).text)
        assert {urljoin(f"/games/cards{page}", link).rpartition("/")[0] for link in links} == {
            "/games/cards/docs"
        }


@pytest.mark.parametrize(
    ("proxies", "prefix"),
    [(0, "/cards"), (1, "//example.com"), (1, "https://example.com"), (1, "/a/../b"), (1, '/"')],
)
def test_a_prefix_counts_only_as_a_plain_path_from_a_trusted_proxy(make_api, proxies, prefix):
    api, headers = make_api(trusted_proxies=proxies), {"X-Forwarded-Prefix": prefix}
    assert api.send("POST", "/v1/games", headers=headers).headers["Location"].startswith("/v1/games/")
    assert "servers" not in api.send("GET", "/openapi.json", headers=headers).json


def test_the_bare_prefix_leads_to_the_page_in_one_step(api):
    def visit(script_name):
        return api.send("GET", "/", environ_overrides={"SCRIPT_NAME": script_name, "PATH_INFO": ""})

    assert (visit("/cards").status_code, visit("/cards").location) == (308, "/cards/")
    assert visit("/cards/").status_code == 200


def from_peer(api, peer, method, path, body=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return api.send(method, path, body, named, environ_overrides={"REMOTE_ADDR": peer}).status_code


@pytest.mark.parametrize(
    ("peer", "trusted"),
    [("127.0.0.1", True), ("::ffff:127.0.0.1", True), ("::1", True), ("", True), ("10.0.0.1", False)],
)
def test_with_no_setting_only_a_proxy_on_this_machine_is_trusted_and_any_other_is_logged_once(
    make_api, peer, trusted
):
    api = make_api(rate_limits=True, rate_requests=Rate(1, 60))
    with capture_logs() as logs:
        statuses = [
            from_peer(api, peer, "GET", "/v1/limits", X_Forwarded_For=f"192.0.2.{it}") for it in (1, 2)
        ]
    assert statuses == [200, 200 if trusted else 429]
    assert [it["peer"] for it in logs if it["event"] == "proxy_not_trusted"] == ([] if trusted else [peer])


def test_a_proxy_that_names_its_callers_in_another_header_is_logged_too(api):
    with capture_logs() as logs:
        from_peer(api, "127.0.0.1", "GET", "/v1/limits", X_Real_IP="192.0.2.1")
    assert "proxy_not_trusted" in [it["event"] for it in logs]


def test_visitors_typos_lock_nobody_else_out_but_made_up_addresses_reach_a_ceiling(make_api):
    api = make_api(rate_limits=True, rate_wrong_codes=Rate(1, 3600))
    player = api.player()

    def redeem(visitor, code="AAAAAAAA"):
        return from_peer(
            api, "127.0.0.1", "POST", "/v1/pairings", {"code": code}, X_Forwarded_For=f"192.0.2.{visitor}"
        )

    assert {redeem(visitor) for visitor in range(29)} == {404}
    assert [redeem(99, player.post("/v1/players/me/pairings")["code"]) for _ in range(2)] == [201, 201]
    assert [redeem(visitor) for visitor in range(100, 104)] == [404, 429, 429, 429]


@pytest.mark.parametrize(
    ("peer", "header", "status"),
    [
        *((peer, "Accept", 200) for peer in ("127.0.0.1", "", "172.18.0.5", "::ffff:10.0.0.1", "fd00::1")),
        *((peer, "Accept", 404) for peer in ("203.0.113.9", "2001:db8::1")),
        *(("127.0.0.1", it, 404) for it in ("X-Forwarded-For", "Forwarded", "X-Real-IP", "CF-Connecting-IP")),
    ],
)
def test_metrics_answer_only_a_private_peer_that_forwards_for_nobody(api, peer, header, status):
    assert from_peer(api, peer, "GET", "/metrics", **{header: "10.0.0.1"}) == status


def test_metrics_with_a_token_answer_whoever_has_it_and_nobody_else(make_api):
    api = make_api(metrics_token="a=b")
    assert from_peer(api, "203.0.113.9", "GET", "/metrics", Authorization="bearer a=b", Via="proxy") == 200
    for wrong in ({}, {"Authorization": "Bearer é"}, {"Authorization": "Basic a=b"}):
        assert from_peer(api, "127.0.0.1", "GET", "/metrics", **wrong) == 401
