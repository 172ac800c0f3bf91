import random

import httpx
import pytest

from scorpion.client import Client, Conflict
from scorpion.rules.cards import DECK
from scorpion.rules.variants import RULE_SETS
from scorpion.sim import Action, IllegalAction, Position
from tests.sim.games import face_up_only, first_winnable, options_of, winning_walk
from tests.support.tables import rules_id


@pytest.fixture(scope="module")
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture(scope="module")
def as_text(server):
    with httpx.Client(base_url=server.url, headers={"Accept": "text/plain"}, timeout=60) as http:
        yield lambda game: http.get(f"/v1/games/{game.id}").text


@pytest.mark.parametrize("rules", RULE_SETS[::5], ids=rules_id)  # some of each option; the rules are shared
def test_it_agrees_with_the_service_move_for_move(rules, client, as_text):
    options, generator = options_of(rules), random.Random(1)
    game = client.start_game(deal=first_winnable(rules), **options)
    for position, action in winning_walk(rules):
        known = Position.from_game(game)
        assert known == face_up_only(position)
        for name in ("rules", "columns", "reserve", "completed", "score", "status", "useful_actions"):
            assert getattr(position, name) == getattr(known, name) == getattr(game, name), name
        assert position.legal_actions == [*game.legal_moves, *[Action("deal")] * game.reserve.can_deal]
        if game.version % 8 == 0 or game.completed:
            assert Position.parse(as_text(game), **options) == known
        if action is None:
            break
        if game.version % 8 == 0:
            ours, theirs = position.hint(), client.hint(game)
            assert (ours.action, ours.reason, ours.win_chance) == (
                theirs.action,
                theirs.reason,
                theirs.win_chance,
            )
            assert_same_refusal(client, game, known, generator)
        game = client.act(game, action)
    assert game.won


def assert_same_refusal(client, game, position, generator):
    legal = {(action.card, action.to) for action in position.legal_actions}
    action = generator.choice(
        [Action("move", card, to) for card in DECK for to in (0, 6) if (card, to) not in legal]
    )
    with pytest.raises(Conflict) as theirs:
        client.act(game, action)
    with pytest.raises(IllegalAction) as ours:
        position.play(action)
    assert str(ours.value) == theirs.value.detail


@pytest.mark.parametrize(
    "options", [{"variant": "scorpion_ii"}, {"reserve": "open"}, {"variant": "wasp", "reserve": "anytime"}]
)
def test_the_text_table_tells_the_rules_that_it_shows(options, client, as_text):
    game = client.start_game(deal=5, **options)
    indented = "".join(f"    {line}\r\n" for line in as_text(game).splitlines())
    assert Position.parse(as_text(game)) == Position.parse(indented) == Position.from_game(game)
