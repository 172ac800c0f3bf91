import hashlib
import re
from xml.etree import ElementTree

import pytest

from scorpion.model import undo_line
from scorpion.rules.cards import DECK
from scorpion.rules.deals import numbered_deck
from scorpion.store import keys
from tests.support.api import UNWINNABLE, WINNABLE


def table_of(game):
    return game["columns"], game["reserve"], game["score"]


def play_until(api, game, change):
    while change not in [made["type"] for made in game["changes"]]:
        before, game = game, api.play_one(game)
    return before, game


def test_a_new_game_needs_no_body_and_says_where_it_is(api):
    response = api.send("POST", "/v1/games")
    assert (response.status_code, response.json["deal"]["kind"]) == (201, "random")
    assert api.get(response.headers["Location"]) == response.json


def test_the_first_move_of_deal_one_is_the_contracts_example(api):
    game = api.act(api.start(1), "moves", {"card": "7D", "to": 0})
    assert game.pop("columns")[0] == {"hidden": 3, "cards": ["AS", "4H", "TH", "8D", "7D", "8C"]}
    assert game.pop("legal_moves")[0] == {"type": "move", "card": "7C", "from": 6, "to": 0, "idle": False}
    assert re.fullmatch("[0-9a-f]{34}", game.pop("id"))
    assert game == {
        "version": 1,
        "status": "playing",
        "rules": {"variant": "scorpion", "reserve": "when_stuck", "completed_runs": "stay"},
        "deal": {"kind": "numbered", "number": "1"},
        "reserve": {"count": 3, "cards": [], "can_deal": False},
        "completed": [],
        "changes": [{"type": "moved", "cards": ["7D", "8C"], "from": 4, "to": 0}],
        "score": 0,
        "moves": 1,
        "can_undo": True,
        "can_redo": False,
        "assists": {"undos": 0, "hints": 0, "restarts": 0},
        "assists_allowed": True,
        "player_id": None,
        "ranked": False,
        "on_stuck": "wait",
        "end_reason": None,
        "created_at": "2026-12-25T09:00:00.000Z",
        "acted_at": "2026-12-25T09:00:00.000Z",
        "finished_at": None,
        "expires_at": "2027-01-24T09:00:00.000Z",
    }


def test_a_won_game_is_final(api):
    game = api.win(api.start(WINNABLE))
    assert (game["score"], game["completed"], game["end_reason"]) == (52, list("CDHS"), "won")
    assert (game["legal_moves"], game["can_undo"]) == ([], False)
    for route in ("undo", "redo", "deal", "restart", "resign", "hint"):
        assert api.act(game, route, expect=409)["code"] == "game_over"
    assert api.read(game) == game


def test_a_custom_deck_is_dealt_in_order(api):
    assert table_of(api.start({"kind": "custom", "deck": numbered_deck(7)})) == table_of(api.start(7))


def test_the_largest_deal_number_comes_back_as_a_string(api):
    assert api.read(api.start(10**20 - 1))["deal"]["number"] == "9" * 20


@pytest.mark.parametrize("kind", ["random", "winnable"])
def test_a_secret_deal_opens_its_commitment_once_the_game_is_over(api, kind):
    game = api.start(kind)
    assert set(game["deal"]) == {"kind", "commitment"}
    deal = api.act(game, "resign")["deal"]
    assert len(deal["salt"]) == 32
    assert (
        hashlib.sha256(f"{deal['salt']}:{' '.join(deal['deck'])}".encode()).hexdigest()
        == game["deal"]["commitment"]
    )
    assert table_of(api.start({"deck": deal["deck"]})) == table_of(game)


def test_no_reply_names_a_card_that_has_not_been_seen(api):
    game = api.play_one(api.start())
    unseen = set(DECK) - api.stored(game).seen_cards()
    path = f"/v1/games/{game['id']}"
    replies = [
        api.send("GET", path + part) for part in ("", "?version=0", "/history", "/board.svg", "/review")
    ]
    replies += [api.send("GET", path, headers={"Accept": "text/plain"}), api.send("POST", path + "/hint")]
    assert len(unseen) >= 12
    assert not unseen & {word for reply in replies for word in re.findall(r"\b\w\w\b", reply.text)}


def test_a_card_that_undo_turned_down_cannot_be_moved(api):
    before, game = play_until(api, api.start(WINNABLE), "flipped")
    flipped = game["changes"][-1]
    undone = api.act(game, "undo")
    assert undone["changes"][0] == flipped | {"type": "unflipped"}
    assert table_of(undone) == table_of(before)
    assert api.act(game, "moves", {"card": flipped["card"]}, expect=409)["reason"] == "card_not_visible"


def test_redo_deals_the_same_cards(api):
    dealt = api.act(api.start(reserve="anytime"), "deal")
    assert api.act(dealt, "undo")["changes"] == [dealt["changes"][0] | {"type": "undealt"}]
    redone = api.act(dealt, "redo")
    assert (table_of(redone), redone["changes"]) == (table_of(dealt), dealt["changes"])
    assert api.act(dealt, "deal", expect=409)["code"] == "reserve_unavailable"


def test_restart_gives_the_same_cards_and_an_empty_line(api):
    game = api.start("winnable")
    api.play_one(api.play_one(game))
    api.act(game, "undo")
    again = api.act(game, "restart")
    assert table_of(again) == table_of(game)
    assert (again["version"], again["moves"], again["changes"]) == (4, 0, [{"type": "reset"}])
    assert again["assists"] == {"undos": 1, "hints": 0, "restarts": 1}
    assert api.act(game, "undo", expect=409)["code"] == "nothing_to_undo"
    assert api.act(game, "redo", expect=409)["code"] == "nothing_to_redo"


def test_a_cycle_of_moves_earns_nothing(api):
    game = api.start(WINNABLE, variant="wasp")
    for action in api.winning_line(game)[:-1]:
        game = api.play(game, action)
    hop = next(move for move in game["legal_moves"] if move["idle"] and move["card"][0] == "7")
    cycle = [hop, {"type": "move", "card": hop["card"], "to": hop["from"]}]
    assert game["score"] > 0
    assert table_of(api.act(game, "actions", {"actions": cycle * 20})) == table_of(game)


def test_undo_and_redo_go_as_far_as_the_line_and_a_new_move_drops_the_rest(api):
    game = api.start(1)
    third = api.play_one(api.play_one(api.play_one(game)))
    undone = api.act(game, "undo", {"steps": 10**30})
    assert (table_of(undone), undone["changes"], undone["version"]) == (
        table_of(game),
        [{"type": "reset"}],
        4,
    )
    assert table_of(api.act(game, "redo", {"steps": 9})) == table_of(third)
    assert not api.play_one(api.act(game, "undo", {"steps": 2}))["can_redo"]


def test_a_stuck_game_waits_for_undo_or_ends_at_once_as_asked(api):
    for on_stuck, status, reason in (("wait", "stuck", None), ("end", "lost", "stuck")):
        game = api.start(UNWINNABLE, on_stuck=on_stuck)
        assert api.act(game, "deal", expect=409)["code"] == "moves_remain"
        while game["status"] == "playing":
            game = api.play_one(game)
        assert (game["status"], game["end_reason"], game["can_undo"]) == (status, reason, reason is None)


def test_a_game_can_be_stuck_from_the_start(api):
    player = api.player()
    game = player.start(704, reserve="open", on_stuck="end")
    assert (game["status"], game["version"]) == ("lost", 0)
    assert player.get("/v1/players/me/games", status="lost")["items"] == [game]


def test_a_stale_version_is_refused_with_the_current_one(api):
    game = api.act(api.start(1), "moves", {"card": "7D", "version": 0})
    for route in ("undo", "redo", "deal", "restart", "resign", "hint", "solution"):
        problem = api.act(game, route, {"version": 0}, expect=409)
        assert (problem["code"], problem["version"]) == ("stale_version", 1)


def test_a_batch_is_all_or_none_and_names_the_refused_action(api):
    game = api.start(1)
    good = [game["legal_moves"][0], {"type": "undo"}, {"type": "redo"}]
    for bad, status in (({"type": "deal"}, 409), ({"card": "7C", "to": 8}, 422), ({"type": "fly"}, 422)):
        assert api.act(game, "actions", {"actions": [*good, bad]}, expect=status)["index"] == 3
    assert api.act(game, "actions", {"actions": [{"type": "resign"}, *good]}, expect=409)["index"] == 1
    assert api.read(game) == game
    after = api.act(game, "actions", {"actions": good})
    assert (after["version"], after["moves"], after) == (3, 1, api.read(game))


def test_in_a_ranked_batch_nothing_may_follow_a_new_card(api):
    player = api.player()
    game = player.start(reserve="anytime")
    follow_ups = [{"type": "undo"}, *({"card": card} for card in DECK)]
    problems = [
        player.act(game, "actions", {"actions": [{"type": "deal"}, then]}, expect=422) for then in follow_ups
    ]
    assert all(problem == problems[0] for problem in problems)
    assert problems[0]["errors"][0]["pointer"] == "/actions/1"
    player.act(game, "actions", {"actions": [{"type": "deal"}]})
    seen_before = [{"type": "undo"}, {"type": "deal"}, {"type": "undo"}]
    assert player.act(game, "actions", {"actions": seen_before})["version"] == 4


def test_history_and_earlier_versions_tell_the_game_as_it_was(api):
    replies = [api.start(1)]
    for route, body in (
        ("moves", {"card": "7D"}),
        ("moves", {"card": "7C"}),
        ("undo", {"steps": 5}),
        ("resign", {}),
    ):
        api.clock.advance(seconds=1.5)
        api.act(replies[0], "hint")
        replies.append(api.act(replies[0], route, body))
    assert [api.read(replies[0], version=version) for version in range(5)] == replies
    assert "no version 5" in api.read(replies[0], version=5, expect=404)["detail"]

    first = api.read(replies[0], "history", limit=3)
    rest = api.read(replies[0], "history", limit=3, cursor=first["next_cursor"])
    items = first["items"] + rest["items"]
    assert rest["next_cursor"] is None
    assert [item["changes"] for item in items] == [reply["changes"] for reply in replies[1:]]
    assert (items[0]["version"], items[0]["at"]) == (1, "2026-12-25T09:00:01.500Z")
    assert [item["action"] for item in items[1:]] == [
        {"type": "move", "card": "7C", "from": 6, "to": 0},
        {"type": "undo", "steps": 2},
        {"type": "resign"},
    ]


def test_the_etag_follows_the_content_hints_included(api):
    path = f"/v1/games/{api.start(1)['id']}"
    tag = api.send("GET", path).headers["ETag"]
    unchanged = api.send("GET", path, headers={"If-None-Match": f'"x", W/{tag}'})
    assert (unchanged.status_code, unchanged.data, unchanged.headers["ETag"]) == (304, b"", tag)
    assert api.send("GET", path, headers={"If-None-Match": tag, "Accept": "text/plain"}).status_code == 200
    api.post(path + "/hint")
    assert api.send("GET", path, headers={"If-None-Match": tag}).status_code == 200


def test_the_text_table_shows_the_cards_and_the_moves(api):
    path = f"/v1/games/{api.start(1)['id']}"
    lines = api.send("POST", path + "/moves", {"card": "7D"}, {"Accept": "text/plain"}).text.splitlines()
    assert lines[0] == "Scorpion: playing. Score 0, moves 1, version 1."
    assert lines[5:7] == ["##  ##  ##  ##  9D  QD  JS", "AS  AH  3C  4C  5C  TS  QH"]
    assert lines[-1] == "Moves: 7C to 0, JS to 1, 5C to 2, 5S to 6"
    for accept, is_json in {
        "application/json, text/plain, */*": True,
        "application/json;charset=utf-8, text/plain, */*": True,
        "application/json; q=0.5; v=1, Text/Plain; charset=utf-8": False,
        "text/plain; charset=utf-8": False,
    }.items():
        assert api.send("GET", path, headers={"Accept": accept}).is_json == is_json


def test_the_picture_draws_each_face_up_card(api):
    game = api.start(1, variant="three_blind_mice", reserve="open")
    response = api.send("GET", f"/v1/games/{game['id']}/board.svg")
    drawn = [node.get("data-card") for node in ElementTree.fromstring(response.data) if node.get("data-card")]
    assert response.mimetype == "image/svg+xml"
    assert drawn == game["reserve"]["cards"] + [
        card for column in game["columns"] for card in column["cards"]
    ]


def test_a_deleted_game_leaves_nothing(api):
    game = api.act(api.start(1), "moves", {"card": "7D"}, key="k")
    api.delete(f"/v1/games/{game['id']}", expect=204)
    api.act(game, "moves", {"card": "7C"}, expect=404)
    assert list(api.redis.scan_iter()) == []


def test_an_anonymous_game_lasts_a_day_unplayed_and_30_idle_days_once_played(api):
    unplayed, played = api.start(1), api.act(api.start(1), "moves", {"card": "7D"})
    lifetimes = [
        api.redis.ttl(key)
        for key in (keys.game(unplayed["id"]), keys.game(played["id"]), keys.undo_line(played["id"]))
    ]
    assert lifetimes == pytest.approx([86400, 30 * 86400, 30 * 86400], abs=600)
    api.clock.advance(days=1)
    api.read(unplayed, expect=404)
    assert api.act(played, "resign")["expires_at"] == "2027-01-25T09:00:00.000Z"
    assert api.redis.ttl(keys.game(played["id"])) == pytest.approx(30 * 86400, abs=600)
    api.clock.advance(days=30)
    api.read(played, expect=404)


def test_the_variants_describe_the_games_that_they_start(api):
    listed = api.get("/v1/variants")
    assert [option["id"] for option in listed["options"]["reserve"]] == ["when_stuck", "anytime", "open"]
    assert len(listed["items"]) == 4
    for variant in listed["items"]:
        game = api.start(variant=variant["name"])
        assert game["rules"]["variant"] == variant["id"]
        assert [column["hidden"] for column in game["columns"]] == variant["face_down"]
        assert game["reserve"]["count"] == variant["reserve_size"]


def test_going_far_back_and_forth_works_each_table_out_once(api, monkeypatch):
    game = api.start(WINNABLE)
    game = api.act(game, "actions", {"actions": api.winning_line(game)[:30]})
    worked_out = []
    for name in ("play", "take_back"):
        work = getattr(undo_line, name)
        monkeypatch.setattr(undo_line, name, lambda *args, work=work: worked_out.append(work) or work(*args))
    there_and_back = [{"type": "undo", "steps": 30}, {"type": "redo", "steps": 30}] * 250
    assert table_of(api.act(game, "actions", {"actions": there_and_back})) == table_of(game)
    assert table_of(api.read(game, version=528)) == table_of(game)
    assert len(worked_out) == 30


@pytest.mark.parametrize("deal", ["random", "winnable", "daily", {"kind": "winnable", "difficulty": "hard"}])
def test_a_copy_and_its_copy_have_the_originals_chances(api, deal):
    player = api.player()
    game = player.act(player.play_one(player.play_one(player.start(deal))), "resign")
    api.clock.advance(days=3)  # a daily is secret until then
    plays = player.read(game, "analysis")["plays"]
    for _ in range(2):
        game = player.act(game, "copy", {"version": 1})
        assert player.act(game, "hint")["win_chance"] == plays[1]["win_chance"]
        player.act(game, "resign")


def test_a_finished_game_can_be_copied_as_it_stood_and_never_ranked(api):
    player, other = api.player(), api.player()
    game = player.start("winnable")
    for action in [*api.winning_line(game)[:3], {"type": "undo"}]:
        then = player.play(game, action)
    assert player.act(game, "copy", expect=409)["code"] == "deal_is_secret"
    player.act(player.act(game, "restart"), "resign")

    copy = other.act(game, "copy", {"version": 4}, key="a", expect=201)
    assert (table_of(copy), copy["moves"], copy["ranked"], copy["player_id"]) == (
        table_of(then),
        2,
        False,
        other.id,
    )
    other.act(copy, "undo")
    assert other.act(game, "copy", {"version": 4}, key="a") == copy
    other.act(game, "copy", key="a", expect=422)
    assert table_of(api.act(game, "copy")) == table_of(game)
