"""What must hold after a fault run. Each check gives how many things it compared."""

from collections import Counter, defaultdict
from itertools import product

from scorpion.model.actions import Undo
from scorpion.model.history import replay
from scorpion.model.referee import MAX_ACTIONS, act
from scorpion.store.codecs.games import dump_progress
from scorpion.store.games import Lookup
from tests.faults.bots import VARIANTS
from tests.support import recount
from tests.support.servers import faults_in


def every_acknowledged_action_is_there_exactly_once(run):
    for player in run.players:
        listed = run.wire.items("/v1/players/me/games?limit=100", player.token)
        _same(listed[::-1], [played.game for played in player.games], f"the games of {player.id}")
        for played in player.games:
            history = run.wire.items(f"/v1/games/{played.game['id']}/history?limit=100", player.token)
            actions = [_without(item["action"], "from", "idle") for item in history]
            _same(actions, played.actions, f"the history of {played.game['id']}")
    return sum(len(played.actions) for player in run.players for played in player.games)


def every_history_replays_to_its_stored_state(run):
    games = _games(run.players)
    for game_id in (game["id"] for game in games):
        loaded = run.store.games.load(Lookup(game_id, undos=MAX_ACTIONS, history=True))
        stored = loaded.game
        versions = list(replay(stored.setup, loaded.entries()))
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
        for game in (game for game in _games([player]) if game["ranked"]):
            query = f"variant={game['rules']['variant']}&deal={game['deal']['kind']}&period={period}"
            query += f"&date={recount.first_day(period, game) or ''}"
            contests[query].append(game)
            if player.external_id:
                contests[f"{query}&app={run.app.id}"].append(game)
    for query, metric, play in product(contests, ("best_game", "wins", "win_rate"), ("any", "clean")):
        path = f"/v1/leaderboards/{metric}?kind=bot&limit=200&play={play}&{query}"
        rows = [
            (row["player"]["id"], _without(row, "player", "win_rate", "lower_bound"))
            for row in run.wire.items(path)
        ]
        expected = recount.board(metric, play, contests[query])
        _same(sorted(rows, key=lambda row: row[0]), sorted(expected.items()), path)
        compared += len(rows)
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


def the_server_logged_no_fault_of_its_own(run):
    log = run.earlier_logs + run.server.output()
    faults = faults_in(log)
    assert not faults, f"the log has {len(faults)} faults, the first being {faults[0]}"
    return len(log.splitlines())


CHECKS = {
    every_acknowledged_action_is_there_exactly_once: "actions",
    every_history_replays_to_its_stored_state: "games",
    statistics_equal_a_recount: "players",
    boards_equal_a_recount: "rows",
    the_feed_has_each_finished_game_once: "results",
    the_server_logged_no_fault_of_its_own: "lines",
}


def _games(players):
    return [played.game for player in players for played in player.games]


def _without(document, *names):
    return {name: value for name, value in document.items() if name not in names}


def _same(found, expected, what):
    assert found == expected, f"{what}: found {found}, expected {expected}"
