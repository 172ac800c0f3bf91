from random import Random

import pytest

from scorpion.model.actions import Restart
from scorpion.model.history import entry_for
from scorpion.model.referee import act
from scorpion.rules.play import Step
from scorpion.rules.variants import RULE_SETS
from scorpion.store import keys
from scorpion.store.codecs import game_setup, games as game_codec
from scorpion.store.codecs.games import History
from scorpion.store.games import Lookup
from tests.support.tables import rules_id
from tests.support.walks import choices, plain, walk


@pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)
def test_a_game_saved_in_batches_of_any_size_loads_whole(api, rules):
    random, games = Random(1), api.services.store.games
    steps = list(walk(rules, random))
    lookup = Lookup(steps[0][0].setup.id, undos=10_000, redos=10_000, history=True)
    games.create(steps[0][0]._replace(acted_at=10**9), b"", None, 1)
    done = 0
    while done < len(steps):
        batch = steps[done : done + random.choice([1, 1, 2, 9])]
        done += len(batch)
        versions, entries = [after for _, _, after in batch], [entry_for(*step) for step in batch]
        games.save(lookup, games.load(lookup), versions, entries, -(10**9))
        loaded, game = games.load(lookup), versions[-1]
        assert plain(loaded.game, steps=not game.end_reason) == plain(game, steps=not game.end_reason)
    assert list(History(loaded.record).entries()) == [entry_for(*step) for step in steps]


def test_the_stored_line_follows_any_mix_of_moves_undos_and_redos_in_a_batch(api):
    random, games = Random(2), api.services.store.games
    lookup = Lookup(api.start(3, variant="wasp")["id"], undos=10_000, redos=10_000)
    for _ in range(300):
        loaded = games.load(lookup)
        versions, entries = [loaded.game], []
        for _ in range(random.randint(1, 8)):
            action = random.choice(choices(versions[-1]) * 5 + [Restart()])
            versions.append(act(versions[-1], action, api.clock()))
            entries.append(entry_for(versions[-2], action, versions[-1]))
        games.save(lookup, loaded, versions[1:], entries, api.clock())
        assert plain(games.load(lookup).game) == plain(versions[-1])


def test_the_fullest_step_fits_its_five_bytes():
    step = Step("KS", -3, 9, tuple(range(10)), (9, 0, 9, 2))
    assert game_codec._load_step(game_codec.dump_step(step)) == step


def test_a_write_that_runs_twice_knows_its_own_success(api, monkeypatch):
    evalsha = api.redis.evalsha
    api.act(api.start(1), "moves", {"card": "7D"})  # loads the scripts
    monkeypatch.setattr(api.redis, "evalsha", lambda *args: (evalsha(*args), evalsha(*args))[1])
    player = api.player()
    game = player.play_one(player.start())
    assert game["version"] == len(player.read(game, "history")["items"]) == 1
    assert player.get("/v1/players/me/stats")["played"] == 1


def test_a_record_from_a_newer_release_is_refused_and_left_alone(api):
    game = api.start(1)
    api.redis.setrange(keys.game(game["id"]), 0, bytes([game_setup.FORMAT + 1]))
    stored = api.redis.get(keys.game(game["id"]))
    assert api.read(game, expect=503)["code"] == api.act(game, "undo", expect=503)["code"] == "unavailable"
    assert api.redis.get(keys.game(game["id"])) == stored
