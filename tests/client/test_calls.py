import json
from datetime import timedelta

import numpy as np
import pytest

from scorpion.client import (
    Action,
    Client,
    Forbidden,
    GameOver,
    IllegalMove,
    InvalidRequest,
    NotFound,
    ScorpionError,
    StaleVersion,
    Unauthorized,
)
from scorpion.rules.deals import numbered_deck
from tests.support.processes import wait_until
from tests.support.servers import run_scorpion


@pytest.fixture(scope="module")
def app(server):
    made = run_scorpion("apps", "create", "Portal", redis_url=server.redis_url)
    with Client(server.url, token=json.loads(made.stdout)["key"]) as app:
        yield app


def test_every_action_can_be_taken_and_read_back(client):
    opening = client.start_game(deal=1, reserve="anytime")
    game = client.move(opening, "7D", np.int64(0))
    assert (game.changes[0].cards, game.changes[0].source) == (("7D", "8C"), 4)
    game = client.resign(client.restart(client.deal(client.redo(client.undo(game)))))
    assert game.over and not game.won
    types = [item.action.type for item in client.history(game)]
    assert types == ["move", "undo", "redo", "deal", "restart", "resign"]
    assert client.game(game.id, version=0).columns == opening.columns
    assert client.review(game).verdict in ("winnable", "unwinnable")


def test_a_games_deck_deals_the_same_game(client):
    game = client.start_game(deal="winnable")
    assert client.start_game(deal=client.deck(game)).columns == game.columns


def test_a_hint_and_a_solution_are_played_as_they_are(client):
    game = client.start_game(deal="winnable")
    hinted = client.act(game, client.hint(game).action)
    assert (hinted.moves, hinted.assists.hints) == (1, 1)
    game = client.undo(hinted)
    assert client.act(game, *client.solution(game).actions).won


def test_a_deal_is_named_by_its_kind_number_date_or_cards(client):
    numbered = client.start_game(deal=10**20 - 1)
    assert client.start_game(deal=numbered.deal.number).columns == numbered.columns
    assert client.start_game(deal=numbered_deck(10**20 - 1)).columns == numbered.columns
    daily = client.daily(client.daily().date - timedelta(days=1))
    assert client.start_game(deal=daily.date).deal.commitment == daily.commitment


def test_a_level_implies_a_winnable_deal(client):
    for game in (client.start_game(difficulty="hard"), client.start_game(deal="winnable", difficulty="hard")):
        assert (game.deal.kind, game.deal.difficulty) == ("winnable", "hard")
    with pytest.raises(ScorpionError, match="Only a `winnable` deal"):
        client.start_game(deal=5, difficulty="hard")


def test_a_deal_may_be_typed_as_text(client):
    assert client.start_game(deal="#ms5").deal.number == "5"
    assert client.start_game(deal="12,345").deal.number == "12345"
    yesterday = client.daily().date - timedelta(days=1)
    assert client.start_game(deal=str(yesterday)).deal.date == yesterday
    assert client.start_game(deal=" ".join(numbered_deck(1))).columns == client.start_game(deal=1).columns
    for typed, code in [("ms32000", "ms_deal_number"), ("10♥ 9♥", "wrong_deck"), ("lucky", "not_a_choice")]:
        with pytest.raises(InvalidRequest) as refusal:
            client.start_game(deal=typed)
        assert refusal.value.problem["errors"][0]["code"] == code


def test_a_callers_own_key_repeats_a_call(player):
    game = player.start_game(deal=1, idempotency_key="start")
    assert player.start_game(deal=1, idempotency_key="start").id == game.id
    assert [player.act(game.id, Action("move", "7D"), idempotency_key="a").version for _ in "12"] == [1, 1]


def test_refusals_have_types(client, player):
    game = player.start_game(deal=1)
    with pytest.raises(IllegalMove) as refused:
        player.act(game, Action("move", "7D"), Action("move", "AS", 1))
    assert refused.value.problem["index"] == 1
    player.resign(game)
    for error, call in [
        (StaleVersion, lambda: player.move(game, "7D")),
        (GameOver, lambda: player.move(game.id, "7D")),
        (Unauthorized, lambda: client.restart(game.id)),
        (Forbidden, player.app),
        (NotFound, lambda: client.game("none")),
        (InvalidRequest, lambda: client.start_game(variant="spider")),
    ]:
        with pytest.raises(error):
            call()


def test_a_list_is_read_across_its_pages(client):
    game = client.start_game(deal=1)
    game = client.act(game, *[Action("move", "7D"), Action("undo")] * 125)
    assert [item.version for item in client.history(game)] == list(range(1, 251))


def test_a_stream_gives_each_change_and_ends_with_the_game(client):
    game = client.start_game(deal=1)
    stream = client.follow(game)
    assert next(stream).version == 0
    client.move(game, "7D")
    assert next(stream).changes[0].type == "moved"
    client.resign(game)
    assert [last.end_reason for last in stream] == ["resigned"]


def test_play_resigns_a_strategy_that_never_ends_or_that_gives_up(player):
    def dither(game):
        return Action("undo") if game.can_undo else Action("move", "7D")

    game = player.play(player.start_game(deal=1), dither, max_actions=10)
    assert (game.end_reason, game.version) == ("resigned", 11)
    assert player.play(player.start_game(deal=1), lambda game: None).end_reason == "resigned"


@pytest.mark.parametrize(
    ("strategy", "error"),
    [
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: "7D", TypeError),
        (lambda _: Action("move", "AS", 1), IllegalMove),
    ],
)
def test_play_resigns_before_an_error_gets_out(strategy, error, player):
    game = player.start_game(deal=1)
    with pytest.raises(error):
        player.play(game, strategy)
    assert player.game(game).end_reason == "resigned"


def test_a_player_keeps_a_profile_tokens_and_records(client, player):
    me = player.update_me(name="Ada", preferences={"back": None})
    assert (player.me().preferences, client.player(me.id).name) == ({"back": None}, "Ada")
    spare = player.add_token("spare")
    assert spare.token not in repr(spare)
    player.revoke_token(spare.id)
    assert [token.current for token in player.tokens()] == [True]

    daily = player.resign(player.start_game(deal="daily"))
    playing = player.start_game(deal=1)
    assert [game.id for game in player.my_games(status=["playing", "stuck"])] == [playing.id]
    assert [tried.game_id for tried in player.my_dailies(first=daily.deal.date)] == [daily.id]
    assert player.stats().variants["scorpion"].played == 1
    assert client.daily_leaderboard(daily.deal.date, kind="bot", players=[me.id]).total == 1
    assert {a.id for a in player.earned_achievements()} < {a.id for a in client.achievements()}


def test_an_app_keeps_players_and_reads_their_board_and_results(app, server, monkeypatch):
    ids = ["..", "a b?c#d", "Zoë%2F"]
    cursor = list(app.result_pages())[-1].next_cursor
    for external_id in ids:
        app.put_app_player(external_id, name="Guest", kind="bot")
        assert app.app_player(external_id).external_id == external_id
        with Client(server.url, token=app.add_app_player_token(external_id).token) as guest:
            guest.resign(guest.start_game())

    def finished():
        return [result.external_id for page in app.result_pages(cursor) for result in page.results]

    wait_until(lambda: len(finished()) == 3)
    assert sorted(finished()) == sorted(ids)

    monkeypatch.setattr("scorpion.client._boards._ROWS_A_PAGE", 1)
    filters = {"kind": "bot", "app": app.app().id}
    board = app.leaderboard("best_game", limit=None, **filters)
    assert sorted(row.player.external_id for row in board.rows) == sorted(ids)
    assert app.leaderboard("best_game", limit=2, **filters).rows == board.rows[:2]

    app.delete_app_player("..")
    with pytest.raises(NotFound):
        app.app_player("..")


def test_an_app_signs_its_player_out_everywhere(app, server):
    app.put_app_player("leaver", name="Leaver")
    tokens = [app.add_app_player_token("leaver").token for _ in range(2)]
    app.revoke_app_player_tokens("leaver")
    for token in tokens:
        with Client(server.url, token=token) as leaver, pytest.raises(Unauthorized):
            leaver.me()
    assert app.app_player("leaver").name == "Leaver"


@pytest.mark.parametrize("external_id", ["", "a/"])
def test_an_id_that_would_lead_to_another_route_is_refused(external_id, app):
    with pytest.raises(ValueError, match="no slash"):
        app.delete_app_player(external_id)


@pytest.mark.parametrize(
    "given", [{"url": "localhost:8000"}, {"url": "http://"}, {"token": ""}, {"token": "a\nb"}]
)
def test_a_bad_address_or_token_is_refused_before_any_call(given):
    with pytest.raises(ValueError, match=r"address|token"):
        Client(**given)


def test_a_finished_game_is_copied_as_it_stood(client):
    moved = client.move(client.start_game(deal=1), "7D")
    assert client.copy_game(client.resign(moved), version=1).columns == moved.columns
