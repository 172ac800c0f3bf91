"""A kind of contest supplies all its own parts. This one exists only here, and nothing else is changed."""

from dataclasses import dataclass
from struct import Struct
from typing import ClassVar, NamedTuple

import pytest

from scorpion.model.contests import kinds
from scorpion.model.contests.base import MOST, Board, Contest, Figures
from scorpion.model.time import day_of, end_of
from scorpion.refusals import Refusal
from scorpion.store import keys
from scorpion.store.board_pages import Window
from scorpion.usecases.contests.leaderboards import read_board
from scorpion.usecases.upkeep import rebuilding, retention


@dataclass(frozen=True)
class Finishes(Figures):
    ORDER = Struct(">I")

    games: int

    def dump(self):
        return (MOST - self.games,), b""

    @classmethod
    def load(cls, order, rest):
        return cls(MOST - order[0])


class Tally(NamedTuple):
    games: int = 0

    def started(self, game):
        return self

    def finished(self, game):
        return Tally(self.games + 1)

    def size(self):
        return self.games

    def figures(self, ranking):
        return Finishes(self.games) if self.games else None

    def dump(self):
        return self._asdict()

    @classmethod
    def load(cls, record):
        return cls(**record)


@dataclass(frozen=True)
class Marathon(Contest):
    """Whoever finishes the most ranked games that began on one day."""

    STANDING, PUBLIC = Tally, False
    RANKINGS: ClassVar = {"finishes:any": Finishes}
    FIELD, FAMILY, PERIOD = "marathon:{end}", "marathon", "until:{end}"

    end: int

    @classmethod
    def from_parts(cls, parts):
        return cls(int(parts["end"]))

    @classmethod
    def of_game(cls, game):
        return [cls(end_of(day_of(game.created_at)))] if game.ranked else []

    @property
    def closes_at(self):
        return self.end


def test_boards_exclusions_rebuilds_erasure_and_retention_all_cover_it(make_api, monkeypatch):
    monkeypatch.setattr(kinds, "KINDS", [*kinds.KINDS, Marathon])
    api = make_api(past_board_days=1)
    board, portal = Board(Marathon(end_of(day_of(api.clock()))), "finishes:any"), api.portal()
    players = [api.player_of(portal, name, name=name) for name in ("ann", "bob", "cy")]
    for games, player in enumerate(players, 1):
        for _ in range(games):
            player.act(player.start(), "resign")

    def rows():
        page = read_board(api.services, board, Window(10), None).make()
        assert page.total == len(page.rows)
        return [(player.name, row.figures.by_name()["games"]) for row, player in page.rows]

    assert rows() == [("cy", 3), ("bob", 2), ("ann", 1)]
    portal.put("/v1/apps/me/players/cy", {"excluded": True})
    portal.delete("/v1/apps/me/players/ann")
    assert rows() == [("bob", 2)]

    api.redis.delete(keys.totals(players[1].id))
    api.redis.zadd(keys.board(board), {bytes(17): 0})
    list(rebuilding.rebuild_players(api.services))
    assert sum(rebuilding.prune_boards(api.services)) == 1
    assert rows() == [("bob", 2)]

    api.clock.advance(days=3)
    api.sweep()
    retention.trim(api.services)
    with pytest.raises(Refusal, match="no longer kept"):
        rows()
    assert list(api.redis.scan_iter("{board:marathon}:until:*")) == []
