"""Each kind of key is damaged in turn, in two ways, and deleted."""

import re
from contextlib import suppress

import pytest

from scorpion.store.integrity.kinds import EXPIRIES, KINDS, OUTBOXES, Role, kind_of
from tests.damage.world import NAME, USER, full_of_garbage, of_the_wrong_type
from tests.support.store import contents
from tests.support.tournaments import start_round

NOT_IMPLIED = re.compile(
    r"^outbox|^webhooks$|idempotency|pairing|hosting|time of|watched|order of|fence|rate count|damage|held"
    r"|UTC dailies|first local|stamp"
)


def key_of(world, kind):
    """The owner's or their portal's, if they have one of this kind."""
    ids = [world.won["id"], world.open["id"], world.owner.id, world.cup["id"], world.portal.id]
    ids += [f"{{{world.owner.id[:2]}}}", "winnable:human}:all:", ""]
    found = sorted(key for key in map(bytes.decode, contents(world.api.redis)) if kind_of(key)[0] == kind)
    return next(key for its_id in ids for key in found if its_id in key)


@pytest.fixture(params=[of_the_wrong_type, full_of_garbage])
def damage(request, world, kind):
    key = key_of(world, kind)
    request.param(world.api.redis, key)
    return key


each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def test_the_store_has_each_kind_and_no_other_and_is_sound(world):
    found = {key: kind_of(key.decode()) for key in contents(world.api.redis)}
    assert [key for key in found if not found[key]] == []
    assert {kind.name for kind, _ in found.values()} == {kind.name for kind in KINDS}
    assert world.problems() == []
    assert world.rebuild() == {}


@each_kind
def test_check_finds_a_deleted_key_unless_nothing_implies_it_and_a_discard_leaves_all_sound(world, kind):
    key = key_of(world, kind)
    if kind.name not in ("outbox", "list of outboxes"):  # a player with a waiting result is not recounted
        world.api.sweep()
    world.api.redis.delete(key)
    assert bool(world.problems()) == (not NOT_IMPLIED.search(kind.name))
    world.rebuild(discard=True)
    world.api.sweep()
    assert world.problems() == []


@each_kind
def test_damage_is_named_and_costs_no_right_winner_and_no_erasure(world, kind, damage):
    api, owner, stranger, game = world.api, world.owner, world.stranger, None
    before = contents(api.redis)
    assert damage in [problem.record.key for problem in world.problems()]
    assert contents(api.redis) == before

    with suppress(AssertionError):  # a request may be refused
        game = owner.win(start_round(owner, world.cup, 2))
    won = [[owner.id, world.rival.id]]
    api.clock.advance(hours=2)
    world.work()
    assert not game or world.announced(world.cup) in ([], won)
    if "ID" in kind.key and kind not in (OUTBOXES, EXPIRIES):  # else it is everyone's
        assert world.announced(world.other_cup) == [[stranger.id]]
    if kind.role is Role.TALLY:
        assert world.problems() == []

    world.rebuild()
    api.clock.advance(seconds=61)  # a delivery's lease
    world.work()
    assert world.announced(world.other_cup) == [[stranger.id]]
    if game and (kind.role is not Role.SOURCE or kind.name in ("game", "archive", "series")):
        assert (world.announced(world.cup), world.feed().count(game["id"])) == (won, 1)
    if kind.name not in ("app", "profile"):  # these refuse it
        world.portal.delete(f"/v1/apps/me/players/{USER}", erase=True, expect=204)
        api.sweep()
        left = repr(contents(api.redis))
        assert [it for it in (NAME, USER, f":g:{world.won['id']}", f"player:{owner.id}") if it in left] == []

    world.rebuild(discard=True)
    api.sweep()
    assert world.problems() == []
    assert not api.services.store.reports.with_verdict("suspect", "aside", "rebuild")
