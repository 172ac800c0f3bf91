import pytest

from scorpion.model.contests.ranked import WinRate
from scorpion.rules.deals import numbered_deck
from scorpion.usecases.games import starting
from tests.support.api import WINNABLE
from tests.support.tables import cards


@pytest.fixture
def api(api, monkeypatch):
    """Every random deal is the same winnable one, so that results can be compared."""
    monkeypatch.setattr(starting, "secret_deck", lambda: numbered_deck(WINNABLE))
    return api


def board(api, metric, *figures, **query):
    rows = api.get(f"/v1/leaderboards/{metric}", **query)["items"]
    return [(row["rank"], row["player"]["name"], *(row[figure] for figure in figures)) for row in rows]


def test_the_lower_bound_is_wilsons():
    bounds = [WinRate(*counts).lower_bound for counts in ((81, 263), (15, 148), (0, 20), (1, 29))]
    assert bounds == pytest.approx([0.2553, 0.0624, 0.0, 0.0061], abs=0.00005)


def test_best_game_takes_all_its_figures_from_one_game(api):
    slow, quick, later, loser = (api.player(name) for name in ("slow", "quick", "later", "loser"))
    loser.act(loser.start(), "resign")
    ids = {}
    for player, seconds in ((slow, 9), (quick, 5), (later, 5), (quick, 7)):
        game = player.start()
        api.clock.advance(seconds=seconds)
        ids.setdefault(player, player.win(game)["id"])
    assert board(api, "best_game", "duration_ms", "game_id")[:3] == [
        (1, "quick", 5000, ids[quick]),
        (2, "later", 5000, ids[later]),
        (3, "slow", 9000, ids[slow]),
    ]
    assert board(api, "best_game", "won")[3:] == [(4, "loser", False)]
    assert board(api, "wins", "wins") == [(1, "quick", 2), (2, "slow", 1), (3, "later", 1)]


def test_resigning_at_52_points_ranks_below_any_win(api, monkeypatch):
    winner, quitter = api.player("winner"), api.player("quitter")
    game = winner.start()
    api.clock.advance(hours=1)
    winner.win(game)

    # The clubs lie on the diamonds, and the last move would be to lift them off.
    start = starting.start
    stacked = api.stored(game).table._replace(
        columns=(cards("KD-AD KC-AC"), cards("KH-AH"), cards("KS-AS"), *[()] * 4)
    )
    monkeypatch.setattr(starting, "start", lambda setup: start(setup)._replace(table=stacked))
    assert quitter.act(quitter.start(), "resign")["score"] == 52
    assert board(api, "best_game", "score") == [(1, "winner", 52), (2, "quitter", 52)]


@pytest.mark.parametrize("assist", ["undo", "hint", "restart"])
def test_under_clean_an_assisted_game_counts_as_played_and_neither_wins_nor_scores(api, assist):
    player = api.player("p")
    player.win(player.start())
    for ending in (player.win, lambda game: player.act(game, "resign")):
        game = player.start()
        player.act(player.play(game, api.winning_line(game)[0]), assist)
        ending(game)
    assert board(api, "win_rate", "wins", "played") == [(1, "p", 1, 3)]
    assert board(api, "win_rate", "wins", "played", play="any") == [(1, "p", 2, 3)]
    assert (board(api, "wins", "wins"), board(api, "wins", "wins", play="clean")) == (
        [(1, "p", 2)],
        [(1, "p", 1)],
    )


def test_walking_away_counts_as_much_as_resigning(api):
    walker, resigner = api.player("p"), api.player("p")
    for player in (walker, resigner):
        player.win(player.start())
        game = player.start()
    resigner.act(game, "resign")
    assert board(api, "win_rate", "played") == [(1, "p", 2), (1, "p", 2)]


def test_a_rigged_deck_reaches_no_board(api):
    player = api.player()
    for deal in (WINNABLE, {"deck": numbered_deck(WINNABLE)}):
        player.win(player.start(deal, ranked=True))
    assert list(api.redis.scan_iter("{board*")) == []


def test_different_rules_deals_and_kinds_never_share_a_board(api):
    entries = [
        {},
        {"variant": "wasp"},
        {"reserve": "anytime"},
        {"completed_runs": "clear"},
        {"deal": "winnable"},
    ]
    for place, fields in enumerate(entries):
        api.player(str(place)).start(**fields)
    api.player("5", "bot").start()
    boards = [board(api, "win_rate", **query) for query in [*entries, {"kind": "bot"}]]
    assert boards == [[(1, str(place))] for place in range(6)]


def test_ranks_stay_right_across_pages_and_ties(api):
    players = [api.player(str(place)) for place in range(9)]
    for place, player in enumerate(players):
        game = player.start()
        if place < 5:
            player.win(game)
        if place == 0:
            player.win(player.start())
    everyone = board(api, "win_rate")
    assert [rank for rank, _ in everyone] == [1, 2, 2, 2, 2, 6, 6, 6, 6]

    ids = {player.get("/v1/players/me")["name"]: player.id for player in players}
    for scope in ({}, {"players": ",".join(ids.values())}):
        paged, cursor = [], ""
        while cursor is not None:
            paged += board(api, "win_rate", limit=2, cursor=cursor, **scope)
            cursor = api.get("/v1/leaderboards/win_rate", limit=2, cursor=cursor, **scope)["next_cursor"]
        assert paged == everyone
        for place, first in ((0, 0), (4, 3), (8, 6)):
            assert (
                board(api, "win_rate", limit=3, around=ids[everyone[place][1]], **scope)
                == everyone[first : first + 3]
            )
        assert board(api, "win_rate", around="0" * 26, **scope) == []

    assert board(api, "win_rate", players=f"{ids['8']},{ids['1']},{ids['1']},{'0' * 26}") == [
        (1, "1"),
        (2, "8"),
    ]
    assert board(api, "win_rate", players="") == []


def test_a_result_counts_in_the_period_of_its_start_until_an_hour_after_its_end(api):
    api.clock.set("2027-01-31T23:30")  # the last day of a week and of a month
    prompt, late = api.player("prompt"), api.player("late")
    games = [prompt.start(), late.start()]
    api.clock.set("2027-02-01T01:00")
    prompt.win(games[0])
    api.clock.advance(seconds=0.001)
    late.win(games[1])
    for period in ("day", "week", "month"):
        assert board(api, "wins", period=period, date="2027-01-31") == [(1, "prompt")]
        assert board(api, "win_rate", "wins", period=period, date="2027-01-31") == [
            (1, "prompt", 1),
            (2, "late", 0),
        ]
        assert board(api, "win_rate", period=period) == []
    assert board(api, "wins") == [(1, "prompt"), (2, "late")]


def test_a_board_is_final_only_once_its_results_are_in(api):
    def period():
        return api.get("/v1/leaderboards/wins", period="week", date="2027-01-01")["period"]

    api.clock.set("2027-01-04T00:59")
    api.sweep()
    assert period() == {
        "start": "2026-12-28T00:00:00.000Z",
        "end": "2027-01-04T00:00:00.000Z",
        "final": False,
    }
    api.clock.advance(hours=1)
    assert not period()["final"]
    api.sweep()
    assert period()["final"]
    assert api.get("/v1/leaderboards/wins")["period"] == {"start": None, "end": None, "final": False}


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("luck", 404),
        ("wins?date=2026-12-01", 422),
        ("wins?period=day&date=2026-12-26", 422),
        ("wins?cursor=z", 422),
    ],
)
def test_a_board_that_does_not_exist_is_refused(api, query, status):
    api.get(f"/v1/leaderboards/{query}", expect=status)


def test_around_me_needs_a_player_and_an_app_must_exist(api):
    player = api.player("p")
    player.start()
    assert player.get("/v1/leaderboards/win_rate", around="me")["items"][0]["player"]["id"] == player.id
    api.get("/v1/leaderboards/win_rate", around="me", expect=401)
    assert api.get("/v1/leaderboards/wins", app="0" * 16, expect=422)["errors"][0]["pointer"] == "/app"
