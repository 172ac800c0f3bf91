import pytest

from scorpion.rules.deals import DIFFICULTIES
from scorpion.usecases.games import starting
from tests.solver.games import difficulty_of
from tests.support.api import WINNABLE


def level(difficulty):
    return {"kind": "winnable", "difficulty": difficulty}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("options", [{}, {"variant": "wasp", "reserve": "open", "completed_runs": "clear"}])
def test_a_game_has_the_level_asked_for(api, difficulty, options):
    game = api.start(level(difficulty), **options)
    setup = api.stored(game).setup
    assert difficulty_of(setup.rules, setup.deal.deck) == difficulty
    assert api.read(game)["deal"] == level(difficulty) | {"commitment": game["deal"]["commitment"]}
    assert "difficulty" not in api.start("winnable", **options)["deal"]


@pytest.mark.parametrize(
    ("deal", "kind", "difficulty"),
    [
        ({"difficulty": " Hard"}, "winnable", "hard"),
        (level(None), "winnable", None),
        ({"number": 5, "difficulty": None}, "numbered", None),
    ],
)
def test_a_level_is_read_as_other_input_is(api, deal, kind, difficulty):
    shown = api.start(deal)["deal"]
    assert (shown["kind"], shown.get("difficulty")) == (kind, difficulty)


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        (level("expert"), "not_a_choice"),
        (level(1), "not_a_choice"),
        ({"kind": "random", "difficulty": "easy"}, "difficulty_needs_winnable"),
        ({"kind": "daily", "difficulty": "easy"}, "difficulty_needs_winnable"),
        ({"number": 5, "difficulty": "easy"}, "difficulty_needs_winnable"),
    ],
)
def test_a_wrong_level_is_refused_with_its_cause(api, deal, code):
    (error,) = api.post("/v1/games", {"deal": deal}, expect=422)["errors"]
    assert (error["pointer"], error["code"]) == ("/deal/difficulty", code)


def test_a_key_is_bound_to_its_level(api):
    player = api.player()
    game = player.post("/v1/games", {"deal": level("easy")}, key="a")
    assert player.post("/v1/games", {"deal": {"difficulty": "EASY"}}, key="a") == game
    for other in (level("hard"), level(None)):
        assert (
            player.post("/v1/games", {"deal": other}, key="a", expect=422)["code"] == "idempotency_key_reused"
        )


def test_a_game_stands_only_on_the_boards_of_its_level(api):
    players = {difficulty: api.player() for difficulty in (None, "easy", "hard")}
    for difficulty, player in players.items():
        player.win(player.start(level(difficulty)))

    def standing(difficulty, **query):
        board = api.get("/v1/leaderboards/wins", deal="winnable", difficulty=difficulty, **query)
        return [(row["player"]["id"], row["wins"]) for row in board["items"]]

    players["easy"].win(players["easy"].start(level("easy")))  # added to the standing that was stored
    for difficulty, player in players.items():
        expected = [(player.id, 2 if difficulty == "easy" else 1)]
        assert standing(difficulty) == standing(difficulty, period="week") == expected
    assert standing("medium") == []
    assert players["easy"].get("/v1/players/me/stats")["wins"] == 2

    players["easy"].delete("/v1/players/me")
    api.sweep()
    assert api.get("/v1/leaderboards/wins", deal="winnable", difficulty="easy")["total"] == 0


def test_only_boards_of_winnable_deals_take_a_level(api):
    (error,) = api.get("/v1/leaderboards/wins", difficulty="easy", expect=422)["errors"]
    assert error["code"] == "difficulty_needs_winnable"


def test_an_apps_players_choose_a_level_only_while_the_app_allows_it(api):
    portal = api.portal()
    player, body = api.player_of(portal, "ann"), {"deal": level("easy")}
    for refused in (body, body | {"ranked": False}):
        assert "difficulties" in player.post("/v1/games", refused, key="a", expect=403)["detail"]
    player.start("winnable")

    portal.patch("/v1/apps/me", {"difficulties": True})
    game = player.post("/v1/games", body, key="a")
    player.win(game)
    (result,) = portal.get("/v1/results")["items"]
    assert result["deal"] == level("easy")
    assert api.get("/v1/leaderboards/wins", deal="winnable", difficulty="easy", app=portal.id)["total"] == 1

    portal.patch("/v1/apps/me", {"difficulties": False})
    player.post("/v1/games", body, key="b", expect=403)
    assert player.post("/v1/games", body, key="a") == game  # a repeat still gets its first answer


def test_a_hints_chance_uses_what_the_player_was_told(api, monkeypatch):
    untold = api.start(WINNABLE)
    monkeypatch.setattr(starting, "winnable_deck", lambda *_: api.stored(untold).setup.deal.deck)
    deals = [WINNABLE, level("hard"), "winnable", "daily", level("easy")]
    hints = [api.act(api.start(deal), "hint") for deal in deals]
    nothing, hard, winnable, daily, easy = (hint.pop("win_chance") for hint in hints)
    assert nothing < 0.5 < hard < winnable == daily < easy
    assert hints == [hints[0]] * len(deals)
