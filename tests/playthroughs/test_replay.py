import json
from typing import get_args

import pytest

from scorpion.rules.refusals import Reason
from scorpion.rules.variants import RULE_SETS
from tests.playthroughs.notation import FOLDER, refusal_of, state_of
from tests.support.tables import rules_id, rules_of

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)


def lines_under(rules):
    """Each with the whole state that follows it."""
    for line in map(json.loads, (FOLDER / f"{rules.variant.name}.jsonl").read_text().splitlines()):
        if start := line.get("start"):
            its_rules, state = rules_of(start["variant"], start["reserve"], start["completed_runs"]), {}
        state = state | line.get("state", {})
        if its_rules == rules:
            yield line, state


@every_rule_set
def test_the_api_plays_each_game_as_it_is_written(api, rules):
    for line, state in lines_under(rules):
        if "start" in line:
            game = api.post("/v1/games", line["start"])
        elif "refused" in line:
            reply = api.send("POST", f"/v1/games/{game['id']}/actions", {"actions": [line["action"]]})
            assert refusal_of(reply.get_json()) == line["refused"], line
        else:
            game = api.play(game, line["action"])
        assert state_of(game) == state, line


@every_rule_set
def test_the_games_cover_all_that_the_rules_allow_and_forbid(rules):
    lines, states = zip(*lines_under(rules), strict=True)
    ending = {"stay": {"resigned"}, "clear": {"stuck"}}[rules.completed_runs]
    assert {state["end_reason"] for state in states} == {None, "won"} | ending
    assert any(state["status"] == "stuck" or state["end_reason"] == "stuck" for state in states)

    taken = {line["action"]["type"] for line in lines if "action" in line and "state" in line}
    assert taken >= {"move", "undo", "redo", "restart"}
    assert ("deal" in taken) == (rules.reserve != "open")
    offered = " ".join(state["legal_moves"] for state in states)
    assert "*" in offered and ("r>" in offered) == (rules.reserve == "open")
    for won in (state for state in states if state["status"] == "won"):
        assert any(won[str(index)] != "0" for index in range(rules.variant.columns)) == (
            rules.completed_runs == "stay"
        )

    refusals = {it["refused"].get("reason", it["refused"]["code"]) for it in lines if "refused" in it}
    expected = {*get_args(Reason), "nothing_to_undo", "nothing_to_redo", "reserve_unavailable"}
    expected |= {"no_such_column", "game_over", "moves_remain"}
    if not rules.variant.kings_only:
        expected.remove("king_required")
    if rules.reserve != "when_stuck":
        expected.remove("moves_remain")
    assert refusals == expected
