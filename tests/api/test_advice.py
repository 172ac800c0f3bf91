import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.variants import RULE_SETS
from scorpion.solver.review import Review
from scorpion.usecases.games import advice, reviewing
from tests.support.api import UNWINNABLE, WINNABLE
from tests.support.processes import wait_until
from tests.support.tables import rules_id
from tests.support.tournaments import make, start_round


@pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)
def test_a_winnable_deals_solution_wins_when_posted(api, rules):
    game = api.start(
        "winnable", variant=rules.variant.name, reserve=rules.reserve, completed_runs=rules.completed_runs
    )
    solution = api.act(game, "solution")
    assert solution["verdict"] == "winnable"
    assert api.act(game, "actions", {"actions": solution["actions"]})["status"] == "won"


def test_a_ranked_game_gives_no_solution_or_review_until_it_is_over(api):
    player = api.player()
    game = player.start("winnable")
    assert player.act(game, "solution", expect=409)["code"] == "deal_is_secret"
    assert player.read(game, "review", expect=409)["code"] == "deal_is_secret"
    player.act(game, "resign")
    assert player.act(game, "solution")["verdict"] == api.read(game, "review")["verdict"] == "winnable"


def test_the_deck_is_given_and_refused_just_as_the_solution_is(api):
    player, other = api.player(), api.player()
    games = [api.start(WINNABLE), player.start(WINNABLE), player.start("random"), api.start("daily")]
    games.append(start_round(player, make(player)))

    def statuses():
        for game, caller in product(games, (api, player, other)):
            deck = caller.send("GET", f"/v1/games/{game['id']}/deck")
            solution = caller.send("POST", f"/v1/games/{game['id']}/solution")
            assert deck.status_code == solution.status_code
            assert deck.status_code == 200 or deck.json == solution.json
            yield deck.status_code

    assert set(statuses()) == {200, 401, 403, 409}
    assert player.read(games[1], "deck") == {"deck": list(numbered_deck(WINNABLE))}
    over = [player.act(game, "resign") for game in games]
    assert 409 in statuses()
    assert player.read(over[2], "deck") == {"deck": over[2]["deal"]["deck"]}


def test_a_game_says_when_it_was_last_played_and_whether_it_allows_assists(api):
    player = api.player()
    game = player.start(WINNABLE)
    assert (game["acted_at"], game["assists_allowed"]) == (game["created_at"], True)
    api.clock.now += 5000
    player.act(game, "hint")
    assert player.read(game)["acted_at"] == game["created_at"]
    over = player.act(game, "resign")
    assert over["acted_at"] == over["finished_at"] != over["created_at"]
    assert not start_round(player, make(player))["assists_allowed"]


def test_a_hint_leaves_the_version_alone_and_counts_once_for_each(api):
    game = api.start(WINNABLE)
    hint = api.act(game, "hint")
    assert api.act(game, "hint") == hint
    assert (api.read(game)["version"], api.read(game)["assists"]["hints"]) == (0, 1)
    assert api.act(api.play(game, hint["action"]), "hint")["version"] == 1
    assert api.read(game)["assists"]["hints"] == 2


def test_following_hints_ends_with_no_action_when_stuck(api):
    game, taken = api.start(UNWINNABLE), []
    while action := api.act(game, "hint")["action"]:
        game = api.play(game, action)
        taken.append(action["type"])
    assert (game["status"], taken.count("deal")) == ("stuck", 1)


def test_two_games_that_differ_only_in_unseen_cards_get_the_same_hint(api):
    deck = list(numbered_deck(WINNABLE))
    unseen = [row * 7 + column for row in range(3) for column in range(4)] + [49, 50, 51]
    other = deck.copy()
    for place, source in zip(unseen, reversed(unseen), strict=True):
        other[place] = deck[source]
    hints = [api.act(api.start(deal), "hint") for deal in (WINNABLE, {"deck": deck}, {"deck": other})]
    assert hints == [hints[0]] * 3


def test_a_hint_that_races_a_move_is_counted_and_given_for_the_new_version(make_api, monkeypatch):
    api, other = make_api(), make_api()
    game, hint = api.start(1), advice.hint

    def slow_hint(*args):
        monkeypatch.setattr(advice, "hint", hint)
        other.act(game, "moves", {"card": "7D"})
        return hint(*args)

    monkeypatch.setattr(advice, "hint", slow_hint)
    assert api.act(game, "hint")["version"] == 1
    assert api.read(game)["assists"]["hints"] == 1


def test_the_review_names_the_action_that_threw_the_win_away(api):
    game = api.start(WINNABLE)
    api.act(api.play_one(game), "undo")  # so that versions and moves differ
    game = api.read(game)
    while api.act(game, "solution")["verdict"] == "winnable":
        losing = [move for move in game["legal_moves"] if not move["idle"]][-1:] or [{"type": "deal"}]
        game = api.play(game, losing[0])
    api.act(game, "resign")

    review, history = (
        api.read(game, "review"),
        [item["action"] for item in api.read(game, "history")["items"]],
    )
    assert review["mistake"] == {"version": game["version"], "move": game["moves"], "action": history[-2]}
    assert (review["verdict"], review["exact"]) == ("winnable", True)
    assert f"Move {game['moves']}," in review["summary"]
    line = review["winning_line"]
    copy = api.act(game, "copy", {"version": line["version"]})
    assert api.act(copy, "actions", {"actions": line["actions"]})["status"] == "won"


def test_the_review_of_a_game_given_up_too_soon_shows_the_way_on(api):
    review = api.read(api.act(api.start(WINNABLE), "resign"), "review")
    assert (review["mistake"], review["winning_line"]["version"]) == (None, 0)
    assert "could still be won" in review["summary"]


def test_the_review_says_when_the_budget_left_it_open(api, monkeypatch):
    monkeypatch.setattr(reviewing, "review", lambda *_: Review("unknown", None, (), None, False))
    review = api.read(api.act(api.start(WINNABLE), "resign"), "review")
    assert (review["verdict"], review["exact"]) == ("unknown", False)
    assert "budget" in review["summary"]


def test_a_full_pool_answers_503_counts_no_hint_and_holds_up_no_move(make_api):
    api = make_api(solver_threads=1, solver_queue=0)
    game, running, release = api.start(1), threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        pool.submit(api.services.solver.run, lambda: running.set() or release.wait(60))
        running.wait(60)
        pool.submit(api.services.solver.run_long, [int])
        wait_until(lambda: api.services.solver._long._arrived)
        refusals = [api.send("POST", f"/v1/games/{game['id']}/{route}") for route in ("hint", "solution")]
        refusals.append(api.send("POST", "/v1/games", {"deal": {"kind": "winnable"}}))
        moved = api.act(game, "moves", {"card": "7D"})
        release.set()
    assert [(refusal.status_code, refusal.headers["Retry-After"]) for refusal in refusals] == [(503, "1")] * 3
    assert moved["assists"]["hints"] == 0
    assert api.act(game, "hint")["version"] == 1
