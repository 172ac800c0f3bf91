"""The `tournament.finished` event, and what is no longer sent of an erased user."""

from scorpion.store.feeds import Position
from scorpion.usecases.contests import endings
from scorpion.usecases.webhooks.sending import queue_deliveries
from tests.support.tournaments import make, read, start_round
from tests.webhooks.receiver import Receiver

ERASE = "/v1/apps/me/players/user-42"


def end(stage):
    stage.api.clock.advance(hours=1, seconds=61)
    stage.api.sweep()


def test_a_final_tournament_goes_once_to_the_webhooks_that_named_the_event(stage):
    stage.portal.patch("/v1/apps/me", {"private": True})
    cup = make(stage.portal)
    unfinished = start_round(stage.player, cup)
    with Receiver() as asked:
        webhook = stage.portal.post("/v1/webhooks", {"url": asked.url, "events": ["tournament.finished"]})
        stage.api.clock.advance(hours=1, seconds=30)
        stage.api.sweep()
        stage.deliver()
        assert (read(stage.portal, cup)["status"], asked.requests) == ("closed", [])
        end(stage)
        services = stage.api.services
        endings.announce(services, cup["id"], services.store.outbox.settled())  # as after a crash
        stage.deliver()
    [request] = asked.requests
    rows = read(stage.portal, cup, "leaderboard")["items"]
    assert request.event["data"] == read(stage.portal, cup) | {"status": "final", "rows": rows}
    assert [row["player"]["external_id"] for row in rows] == ["user-42"]
    [delivery] = stage.portal.get(f"/v1/webhooks/{webhook['id']}/deliveries")["items"]
    assert (delivery["tournament_id"], delivery["game_id"]) == (cup["id"], "")
    assert [request.event["type"] for request in stage.receiver.requests] == ["game.finished"]

    later = stage.finish()
    first = stage.portal.get("/v1/results", limit=1)
    second = stage.portal.get("/v1/results", limit=1, cursor=first["next_cursor"])
    assert [result["game_id"] for result in first["items"] + second["items"]] == [unfinished["id"], *later]


def test_a_tournament_that_lapses_from_the_feed_expires_no_cursor(stage):
    stage.finish()
    cursor = stage.portal.get("/v1/results")["next_cursor"]
    make(stage.portal)
    end(stage)
    stage.api.clock.advance(days=31)
    stage.api.sweep()
    assert stage.portal.get("/v1/results", cursor=cursor)["items"] == []


def test_the_delivery_of_a_tournament_that_is_no_longer_kept_fails_for_good(stage):
    stage.portal.patch(stage.path, {"events": ["tournament.finished"]})
    cup, tournaments = make(stage.portal), stage.api.services.store.tournaments
    end(stage)
    tournaments.delete(tournaments.get(cup["id"]))
    stage.deliver()
    assert ([delivery["status"] for delivery in stage.deliveries()], stage.receiver.requests) == (
        ["failed"],
        [],
    )


def test_no_attempt_after_an_erasure_names_the_player(stage):
    stage.portal.patch(stage.path, {"events": ["game.finished", "achievement.earned", "tournament.finished"]})
    other = stage.api.player_of(stage.portal, "other")
    cup = make(stage.portal, players=[stage.player.id, other.id])
    stage.player.win(stage.player.start("winnable"))
    stage.deliver()
    stage.receiver.status = 500
    games = [player.act(start_round(player, cup), "resign")["id"] for player in (stage.player, other)]
    end(stage)
    stage.deliver()
    stage.finish()  # in the feed, with no delivery yet

    stage.portal.delete(ERASE, erase=True)
    assert [delivery["game_id"] for delivery in stage.deliveries()] == ["", games[1]]
    stage.receiver.status, stage.receiver.requests = 204, []
    stage.api.clock.advance(seconds=6)
    stage.deliver()
    assert [delivery["status"] for delivery in stage.deliveries()] == ["delivered"] * 2
    sent = str([request.body for request in stage.receiver.requests])
    assert [word for word in ("Zenobia", "user-42", stage.player.id, other.id) if word in sent] == [other.id]


def test_a_result_that_is_erased_as_it_is_queued_gets_no_delivery(stage, monkeypatch):
    stage.finish()
    feeds = stage.api.services.store.feeds
    page = feeds.read(stage.portal.id, Position(), 10)
    stage.portal.delete(ERASE, erase=True)
    monkeypatch.setattr(feeds, "read", lambda *_: page)
    queue_deliveries(stage.api.services, stage.stored)
    assert stage.kept() == 0
