"""Managing webhooks. No worker runs here, so nothing is sent."""

import pytest

from scorpion.model.webhooks import EVENTS, MAX_URL_LENGTH, MAX_WEBHOOKS
from scorpion.usecases.webhooks.sending import queue_deliveries

URL = "https://portal.example/hook"
PRIVATE = ["127.0.0.1", "[::1]", "[::ffff:127.0.0.1]", "localhost", "LOCALHOST.", "app.localhost"]


def test_a_webhook_shows_its_secret_once_and_can_be_read_listed_and_deleted(api):
    portal = api.portal()
    response = portal.send("POST", "/v1/webhooks", {"url": URL})
    webhook, path = response.get_json(), response.headers["Location"]
    assert (response.status_code, webhook["events"]) == (201, ["game.finished", "achievement.earned"])
    assert webhook.pop("secret").startswith("whsec_")
    assert portal.get(path) == webhook
    assert portal.get("/v1/webhooks") == {"items": [webhook], "next_cursor": None}
    assert api.portal().get("/v1/webhooks")["items"] == []
    portal.delete(path, expect=204)
    portal.get(path, expect=404)
    assert portal.get("/v1/webhooks")["items"] == []


def test_urls_and_events_are_taken_as_people_type_them(api):
    body = {"url": " HTTPS://Bücher.Example/a b?c=é ", "events": [" Game.Finished", "game.finished"]}
    webhook = api.portal().post("/v1/webhooks", body)
    assert webhook["url"] == "https://xn--bcher-kva.example/a%20b?c=%C3%A9"
    assert webhook["events"] == ["game.finished"]


def test_a_bad_request_is_refused_with_its_cause(api):
    portal = api.portal()
    urls = {
        "portal.example/hook": "Must begin with https://",
        "ftp://portal.example": "Must begin with https://",
        "https:///hook": "name a host",
        "https://me:secret@portal.example": "no user or password",
        f"{URL}#top": "fragment",
        "https://portal.example:65536": "port",
        "https://portal.example:0": "port",
        "https://portal.example:x": "not a valid URL",
        f"{URL}\r\nHost: other.example": "not a valid URL",
        "https://[::1": "not a valid URL",
        "https://two words.example": "domain name",
        "https://a..example": "domain name",
        f"https://{'a' * 64}.example": "domain name",
        "http://127.1": "usual form",
        "http://2130706433": "usual form",
        "http://0x7f000001": "usual form",
        "http://[::1%25lo]": "usual form",
        f"{URL}/{'é' * 400}": "once percent-encoded",
        URL.ljust(MAX_URL_LENGTH + 1, "x"): "characters long",
    }
    cases = [({"url": url}, "/url", cause) for url, cause in urls.items()] + [
        ({}, "/url", "required"),
        ({"url": URL, "events": []}, "/events", "Name an event"),
        ({"url": URL, "events": ["game.started"]}, "/events/0", "game.finished"),
    ]
    for body, pointer, cause in cases:
        [error] = portal.post("/v1/webhooks", body, expect=422)["errors"]
        assert (error["pointer"], cause in error["detail"]) == (pointer, True), (body, error)
    assert portal.get("/v1/webhooks")["items"] == []
    portal.post("/v1/webhooks", {"url": URL.ljust(MAX_URL_LENGTH, "x")}, expect=201)


@pytest.mark.parametrize("host", PRIVATE)
def test_a_plainly_private_url_needs_the_operators_leave(make_api, host):
    body = {"url": f"http://{host}:9000/hook"}
    problem = make_api().portal().post("/v1/webhooks", body, expect=422)
    assert "SCORPION_WEBHOOKS_ALLOW_PRIVATE" in problem["detail"]
    make_api(webhooks_allow_private=True).portal().post("/v1/webhooks", body, expect=201)


def test_an_app_has_a_limited_number_of_webhooks(api):
    portal = api.portal()
    made = [portal.post("/v1/webhooks", {"url": URL}) for _ in range(MAX_WEBHOOKS)]
    assert len({webhook["secret"] for webhook in made}) == api.get("/v1/limits")["webhooks"]
    assert portal.post("/v1/webhooks", {"url": URL}, expect=409)["code"] == "limit_reached"
    portal.delete(f"/v1/webhooks/{made[0]['id']}")
    portal.post("/v1/webhooks", {"url": URL}, expect=201)


def test_deliveries_come_newest_first_in_pages_and_by_status(api):
    portal = api.portal()
    player, webhook = api.player_of(portal, "u1"), portal.post("/v1/webhooks", {"url": URL})
    games = [player.act(player.start(1), "resign")["id"] for _ in range(4)]
    stored, deliveries = (
        api.services.store.webhooks.get(portal.id, webhook["id"]),
        api.services.store.deliveries,
    )
    queue_deliveries(api.services, stored)
    third = deliveries.newest(stored, ["pending"], None, 2)[1]
    deliveries.change(stored, third, third._replace(status="failed", next_attempt_at=None))

    path = f"/v1/webhooks/{webhook['id']}/deliveries"
    first = portal.get(path, limit=2)
    second = portal.get(path, limit=2, cursor=first["next_cursor"])
    assert [item["game_id"] for item in first["items"] + second["items"]] == games[::-1]
    assert second["next_cursor"] is None
    assert portal.get(path, status="failed,delivered,failed")["items"] == [portal.get(f"{path}/{third.id}")]
    portal.get(f"{path}/msg_0", expect=404)
    portal.post(f"{path}/msg_0/retry", expect=404)


def test_the_spec_describes_each_event_with_an_example(api):
    spec = api.get("/openapi.json")
    assert set(spec["webhooks"]) == {*EVENTS, "webhook.test"}
    for event, described in spec["webhooks"].items():
        name = described["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[
            -1
        ]
        assert spec["components"]["schemas"][name]["examples"][0]["type"] == event
