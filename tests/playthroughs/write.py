"""`python -m tests.playthroughs.write` plays seeded games on a server of its own, and writes them down."""

import json
import random
import tempfile
from pathlib import Path

import httpx

from scorpion.rules.cards import DECK
from scorpion.rules.table import lay_out
from scorpion.rules.variants import RULE_SETS, VARIANTS
from scorpion.solver.solution import solve
from scorpion.solver.winnable import winnable_deck
from tests.playthroughs.notation import FOLDER, refusal_of, state_of
from tests.support.servers import Server
from tests.support.tables import rules_id

UNDO, REDO, DEAL = {"type": "undo"}, {"type": "redo"}, {"type": "deal"}


class Recorder:
    """One game, and its lines."""

    def __init__(self, http, rules, deck, on_stuck, chooser):
        names = {
            "variant": rules.variant.name,
            "reserve": rules.reserve,
            "completed_runs": rules.completed_runs,
        }
        start = {**names, "on_stuck": on_stuck, "deal": {"kind": "custom", "deck": deck}}
        self._http, self._chooser = http, chooser
        self.game = http.post("/v1/games", json=start).raise_for_status().json()
        self.lines = [{"start": start, "state": state_of(self.game)}]

    def post(self, route, body=None):
        return self._http.post(f"/v1/games/{self.game['id']}/{route}", json=body)

    def act(self, *actions):
        for action in actions:
            before = state_of(self.game)
            self.game = self.post("actions", {"actions": [action]}).raise_for_status().json()
            changed = {name: value for name, value in state_of(self.game).items() if value != before[name]}
            self.lines.append({"action": action, "state": changed})

    def act_at_random(self):
        moves = [_move(it["card"], to=it["to"]) for it in self.game["legal_moves"] if not it["idle"]]
        self.act(self._chooser.choice(moves + [DEAL] * self.game["reserve"]["can_deal"]))

    def try_what_is_forbidden(self, met):
        """Writes down only the kinds of refusal that are not among those `met`."""
        for action in self._forbidden():
            reply = self.post("actions", {"actions": [action]})
            assert reply.is_client_error, action
            refusal = refusal_of(reply.json())
            kind = refusal["code"], refusal.get("reason"), action.get("card", "?")[0] == "K"
            if kind not in met:
                met.add(kind)
                self.lines.append({"action": action, "refused": refusal})

    def _forbidden(self):
        game, width = self.game, len(self.game["columns"])
        allowed = {"undo": game["can_undo"], "redo": game["can_redo"], "deal": game["reserve"]["can_deal"]}
        yield from ({"type": kind} for kind, can in allowed.items() if not can)
        card, to = self._chooser.choice(DECK), self._chooser.randrange(width)
        places = [move["to"] for move in game["legal_moves"] if move["card"] == card]
        yield _move(card, to=width)
        if not places:
            yield _move(card)
        yield from (_move(card, to=to) for to in sorted({to, *_empty(game)}) if to not in places)
        for move in game["legal_moves"][:1]:
            yield _move(move["card"]) | {"from": move["to"]}


def _move(card, **more):
    return {"type": "move", "card": card, **more}


def _empty(game):
    return [index for index, column in enumerate(game["columns"]) if not column["cards"]]


def win(http, rules, chooser):
    """A false start, and then a solution. Each kind of change is undone and redone when it first comes."""
    decks = [winnable_deck(rules, shuffle=lambda: tuple(chooser.sample(DECK, len(DECK)))) for _ in range(30)]
    deck = min(decks, key=lambda deck: len(solve(rules, lay_out(rules, deck)).plays))  # to keep files small
    it, met = Recorder(http, rules, deck, "wait", chooser), set()
    it.try_what_is_forbidden(met)
    while it.game["status"] == "playing" and it.game["moves"] < 3:
        it.act_at_random()
    it.act(UNDO | {"steps": 2}, REDO | {"steps": 9}, UNDO, {"type": "restart"})
    for step in it.post("solution").json()["actions"]:
        it.try_what_is_forbidden(met)
        idle = [move for move in it.game["legal_moves"] if move["idle"]]
        if idle and "idle" not in met:
            met.add("idle")
            it.act(_move(idle[0]["card"], to=idle[0]["to"]), UNDO)
        if step["type"] == "deal":
            it.act(DEAL)
        else:
            places = [move["to"] for move in it.game["legal_moves"] if move["card"] == step["card"]]
            it.act(_move(step["card"]) if places[0] == step["to"] else _move(step["card"], to=step["to"]))
        changes = {(change["type"], change.get("from", 0) is None) for change in it.game["changes"]}
        if changes - met and not it.game["end_reason"]:
            met |= changes
            it.act(UNDO, REDO)
    it.try_what_is_forbidden(met)
    return it.lines


def get_stuck(http, rules, on_stuck, chooser):
    """The shortest of some careless games, but not one that is over at once."""
    games = []
    while len(games) < 4:
        it = Recorder(http, rules, chooser.sample(DECK, len(DECK)), on_stuck, chooser)
        while it.game["status"] == "playing":
            it.act_at_random()
        if it.game["status"] != "won" and it.game["moves"] > 2:
            games.append(it)
    it = min(games, key=lambda it: len(it.lines))
    if on_stuck == "wait":
        it.act(UNDO, REDO, {"type": "resign"})
    return it.lines


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), redis_timeout_seconds=20) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
    ):
        lines = {name: [] for name in VARIANTS}
        for rules in RULE_SETS:
            chooser = random.Random(rules_id(rules))
            lines[rules.variant.name] += win(http, rules, chooser)
            on_stuck = "wait" if rules.completed_runs == "stay" else "end"
            lines[rules.variant.name] += get_stuck(http, rules, on_stuck, chooser)
    for name, its in lines.items():
        text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in its)
        (FOLDER / f"{name}.jsonl").write_text(text)


if __name__ == "__main__":
    main()
