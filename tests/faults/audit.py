"""What must hold after a fault run. Each check gives how many things it compared."""

from collections import Counter, defaultdict
from itertools import product

from scorpion.model.actions import Undo
from scorpion.model.history import replay
from scorpion.model.referee import MAX_ACTIONS, act
from scorpion.store.codecs.games import History, dump_progress
from scorpion.store.games import Lookup
from scorpion.usecases.upkeep import checking
from tests.faults.bots import DEALS, VARIANTS, timeless
from tests.support import recount, tournaments
from tests.support.servers import faults_in


def every_acknowledged_action_is_there_exactly_once(run):
    for player in run.players:
        listed = run.wire.items("/v1/players/me/games?limit=100", player.token)
        _same([*map(timeless, listed[::-1])], [*map(timeless, _games([player]))], f"the games of {player.id}")
        for played in player.games:
            history = run.wire.items(f"/v1/games/{played.game['id']}/history?limit=100", player.token)
            actions = [_without(item["action"], "from", "idle") for item in history]
            _same(actions, played.actions, f"the history of {played.game['id']}")
    return sum(len(played.actions) for player in run.players for played in player.games)


def games_expire_on_time_and_no_sooner(run):
    expired = [played for player in run.players for played in player.games if played.before_expiry]
    for game, before in ((played.game, played.before_expiry) for played in expired):
        kept = ("score", "moves", "columns")
        _same([game[name] for name in kept], [before[name] for name in kept], f"the table of {game['id']}")
        _same(game["finished_at"], before["expires_at"], f"the expiry of {game['id']}")
    return len(expired)


def everyone_had_the_same_shared_deals(run):
    commitments = defaultdict(set)
    for game in _games(run.players):
        deal = game["deal"]
        if deal["kind"] in ("daily", "tournament"):
            name = game["rules"]["variant"], deal.get("date"), deal.get("id"), deal.get("round")
            commitments[name].add(deal["commitment"])
    for name, found in commitments.items():
        _same(len(found), 1, f"the number of decks for {name}")
    return len(commitments)


def every_history_replays_to_its_stored_state(run):
    games = _games(run.players)
    for game_id in (game["id"] for game in games):
        loaded = run.store.games.load(Lookup(game_id, undos=MAX_ACTIONS, history=True))
        stored = loaded.game
        versions = list(replay(stored.setup, History(loaded.record).entries()))
        _same(dump_progress(stored), dump_progress(versions[-1]), f"the state of {game_id}")
        if stored.line.depth and not stored.end_reason:
            undone = act(stored, Undo(stored.line.depth), stored.acted_at)
            _same(undone.table, versions[0].table, f"the undo line of {game_id}")
    return len(games)


def statistics_equal_a_recount(run):
    for player in run.players:
        stats = run.wire.call("GET", f"/v1/players/{player.id}/stats")
        ranked = [game for game in _games([player]) if game["ranked"]]
        _same(_without(stats, "variants"), recount.totals(ranked), f"the statistics of {player.id}")
        for variant in VARIANTS:
            expected = recount.totals([game for game in ranked if game["rules"]["variant"] == variant])
            _same(stats["variants"][variant], expected, f"the {variant} statistics of {player.id}")
    return len(run.players)


def boards_equal_a_recount(run):
    contests, compared = defaultdict(list), 0
    for player, period in product(run.players, ("all", "day", "week", "month")):
        for game in (game for game in _games([player]) if game["ranked"] and game["deal"]["kind"] in DEALS):
            query = f"variant={game['rules']['variant']}&deal={game['deal']['kind']}&period={period}"
            query += f"&date={recount.first_day(period, game) or ''}"
            contests[query].append(game)
            if player.external_id:
                contests[f"{query}&app={run.app.id}"].append(game)
    for query, metric, play in product(contests, ("best_game", "wins", "win_rate"), ("any", "clean")):
        path = f"/v1/leaderboards/{metric}?kind=bot&limit=200&play={play}&{query}"
        compared += _compare_board(run, path, recount.board(metric, play, contests[query]))
    return compared


def daily_boards_equal_a_recount(run):
    dailies, compared = defaultdict(list), 0
    for game in _games(run.players):
        if game["deal"]["kind"] == "daily":
            dailies[game["deal"]["date"], game["rules"]["variant"]].append(game)
    for (day, variant), play in product(dailies, ("any", "clean")):
        path = f"/v1/daily/{day}/leaderboard?kind=bot&limit=200&play={play}&variant={variant}"
        compared += _compare_board(run, path, recount.board("best_game", play, dailies[day, variant]))
    return compared


def tournaments_equal_a_recount(run):
    rounds, compared = defaultdict(list), 0
    for game in _games(run.players):
        rounds[game["deal"].get("id")].append(game)
    for host in run.hosts:
        made = [tournament["id"] for tournament in host.made]
        listed = [tournament["id"] for tournament in run.wire.items("/v1/tournaments?limit=100", host.token)]
        _same(listed[::-1], made, "the tournaments that were made")
        for tournament_id in made:
            path, expected = f"/v1/tournaments/{tournament_id}", tournaments.recount(rounds[tournament_id])
            _same(run.wire.call("GET", path)["entrants"], len(expected), f"the entrants of {tournament_id}")
            compared += _compare_board(run, f"{path}/leaderboard?limit=200", expected)
    return compared


def series_and_streaks_equal_a_recount(run):
    compared = 0
    for series in run.series_host.made:
        path = f"/v1/series/{series['id']}"
        games = [game for game in _games(run.players) if game["deal"].get("series_id") == series["id"]]
        compared += _compare_board(run, f"{path}/leaderboard?limit=200", tournaments.recount(games))
        editions, seasons = run.wire.items(f"{path}/tournaments?limit=100"), defaultdict(list)
        for edition in editions:
            its = [game for game in games if game["deal"]["id"] == edition["id"]]
            seasons[edition["starts_at"][:7]] += its
            _compare_board(
                run, f"/v1/tournaments/{edition['id']}/leaderboard?limit=200", tournaments.recount(its)
            )
        for month, its in seasons.items():
            season = f"{path}/leaderboard?limit=200&period=month&date={month}-01"
            _compare_board(run, season, tournaments.recount(its))
        for player in run.players:
            if own := [game for game in games if game["player_id"] == player.id]:
                won = {game["deal"]["id"] for game in own if game["status"] == "won"}
                me = run.wire.call("GET", path, player.token)["me"]
                expected = (
                    len({game["deal"]["id"] for game in own}),
                    len(won),
                    len(won),
                )  # it has two editions
                _same((me["played"], me["won"], me["best_streak"]), expected, f"the streak of {player.id}")
    return compared


def the_feed_has_each_finished_game_once(run):
    def gist(result):
        return result["end_reason"], result["score"], result["moves"], result["finished_at"]

    results = run.wire.items("/v1/results?limit=1000", run.app_key)
    fed = Counter((result["game_id"], result["external_id"], *gist(result)) for result in results)
    finished = Counter(
        (game["id"], player.external_id, *gist(game))
        for player in run.players
        for game in _games([player])
        if player.external_id and game["end_reason"]
    )
    assert fed == finished, f"the feed has {fed - finished} too many, and lacks {finished - fed}"
    return len(results)


def the_webhook_is_told_each_result_under_one_id(run):
    """At least once. A delivery whose sender was killed stays pending for a while, and is not lost."""
    pending = {(each["event"], each["game_id"]) for each in run.pending_deliveries()}
    results = {result["game_id"]: result for result in run.wire.items("/v1/results?limit=1000", run.app_key)}
    ids = defaultdict(set)
    for request in run.receiver.requests:
        if request.event["type"] == "game.finished":
            result = request.event["data"]
            _same(result, results.get(result["game_id"]), "a result that was delivered")
            ids[result["game_id"]].add(request.headers["webhook-id"])
    for game_id in results:
        if game_id in ids or ("game.finished", game_id) not in pending:
            _same(len(ids[game_id]), 1, f"the number of ids under which {game_id} was delivered")
    return len(ids)


def scorpion_check_finds_nothing(run):
    problems = list(checking.check(run.services))
    assert not problems, f"{len(problems)} problems, the first being {problems[0]}"
    return len(run.players)


def the_server_logged_no_fault_of_its_own(run):
    log = run.earlier_logs + run.server.output()
    faults = faults_in(log)
    assert not faults, f"the log has {len(faults)} faults, the first being {faults[0]}"
    return len(log.splitlines())


CHECKS = {
    every_acknowledged_action_is_there_exactly_once: "actions",
    every_history_replays_to_its_stored_state: "games",
    games_expire_on_time_and_no_sooner: "games",
    everyone_had_the_same_shared_deals: "deals",
    statistics_equal_a_recount: "players",
    boards_equal_a_recount: "rows",
    daily_boards_equal_a_recount: "rows",
    tournaments_equal_a_recount: "rows",
    series_and_streaks_equal_a_recount: "rows",
    the_feed_has_each_finished_game_once: "results",
    the_webhook_is_told_each_result_under_one_id: "results",
    scorpion_check_finds_nothing: "players",
    the_server_logged_no_fault_of_its_own: "lines",
}


def _compare_board(run, path, expected):
    rows = [
        (row["player"]["id"], _without(row, "player", "win_rate", "lower_bound"))
        for row in run.wire.items(path)
    ]
    _same(sorted(rows, key=lambda row: row[0]), sorted(expected.items()), path)
    return len(rows)


def _games(players):
    return [played.game for player in players for played in player.games]


def _without(document, *names):
    return {name: value for name, value in document.items() if name not in names}


def _same(found, expected, what):
    assert found == expected, f"{what}: found {found}, expected {expected}"
