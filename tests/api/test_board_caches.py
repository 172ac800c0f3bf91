"""What a worker keeps of a board is never stale, whichever worker makes the change."""

import pytest
import redis

from scorpion.store import keys, profile_cache
from scorpion.store.players import Players
from scorpion.usecases.players.profiles import set_banned
from tests.support.tournaments import make, start_round

BEST, ME, BEA = "/v1/leaderboards/best_game", "/v1/players/me", "/v1/apps/me/players/bea"


class Site:
    """Ann has no app, and Bea has. Both are on the public board, which the other worker has read."""

    def __init__(self, make_api):
        self.api, self.other = make_api(), make_api()
        self.portal = self.api.portal()
        self.ann, self.bea = self.api.player("Ann"), self.api.player_of(self.portal, "bea", name="Bea")
        for player in (self.ann, self.bea):
            self.give_up(player)
        assert self.names() == self.names() == ["Ann", "Bea"]

    def give_up(self, player):
        player.act(player.start(), "resign")

    def names(self, path=BEST, **query):
        return sorted(row["player"]["name"] for row in self.other.get(path, **query)["items"])


@pytest.fixture
def site(make_api):
    return Site(make_api)


@pytest.fixture
def profiles_read(monkeypatch):
    read, find = [], Players.find
    monkeypatch.setattr(Players, "find", lambda self, ids: read.extend(ids) or find(self, ids))
    return read


CHANGES = {
    "a result": (lambda site: site.give_up(site.api.player("Cy")), ["Ann", "Bea", "Cy"]),
    "a new name": (lambda site: site.ann.patch(ME, {"name": "Anna"}), ["Anna", "Bea"]),
    "a new name from an app": (lambda site: site.portal.put(BEA, {"name": "Bee"}), ["Ann", "Bee"]),
    "a ban": (lambda site: set_banned(site.api.services, site.ann.id, banned=True), ["Bea"]),
    "an exclusion": (lambda site: site.portal.put(BEA, {"excluded": True}), ["Ann"]),
    "an erasure": (lambda site: site.ann.delete(ME), ["Bea"]),
    "an erasure by an app": (lambda site: site.portal.delete(BEA), ["Ann"]),
    "an app turning private": (lambda site: site.portal.patch("/v1/apps/me", {"private": True}), ["Ann"]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_the_next_read_even_before_its_rows_have_gone(site, monkeypatch, change):
    make_change, names = CHANGES[change]
    friends = f"{site.ann.id},{site.bea.id}"
    assert site.names(players=friends) == ["Ann", "Bea"]
    if change != "a result":
        monkeypatch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
    make_change(site)
    assert site.names() == names
    assert site.names(players=friends) == [name for name in names if name != "Cy"]


@pytest.mark.parametrize("change", [it for it, (_, names) in CHANGES.items() if len(names) == 1])
def test_no_cursor_or_neighbour_gives_away_a_row_that_has_yet_to_go(site, monkeypatch, change):
    make_change, [name] = CHANGES[change]
    for _ in range(3):
        site.give_up(site.api.player("Cy"))
    hidden = next(it for it in site.other.get(BEST)["items"] if it["player"]["name"] not in (name, "Cy"))
    monkeypatch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
    make_change(site)
    assert site.names(around=hidden["player"]["id"]) == []
    pages = [site.other.get(BEST, limit=1)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(site.other.get(BEST, limit=1, cursor=cursor))
    assert sorted(row["player"]["name"] for it in pages for row in it["items"]) == [name, "Cy", "Cy", "Cy"]
    assert hidden["player"]["id"] not in str(pages) and hidden["game_id"] not in str(pages)


@pytest.mark.parametrize(
    ("body", "names"), [({"name": "Bee"}, ["Ann", "Bee"]), ({"excluded": True}, ["Ann"])]
)
def test_a_change_that_failed_before_its_stamp_shows_once_it_is_repeated(site, monkeypatch, body, names):
    def fail(_):
        raise redis.ConnectionError

    monkeypatch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
    with monkeypatch.context() as outage:
        outage.setattr(Players, "_outdate_profile_caches", fail)
        site.portal.put(BEA, body, expect=503)
    site.portal.put(BEA, body)
    assert site.names() == names


def test_an_apps_board_is_hidden_at_once_and_only_its_key_sees_external_ids(site):
    def player_as_seen_by(caller):
        return site.other.as_(caller).get(BEST, app=site.portal.id)["items"][0]["player"]

    callers = [site.portal, site.api, site.api.portal(), site.bea, site.portal]
    assert [player_as_seen_by(it).get("external_id") for it in callers] == ["bea", None, None, None, "bea"]
    site.portal.patch("/v1/apps/me", {"private": True})
    site.other.get(BEST, app=site.portal.id, expect=404)
    assert player_as_seen_by(site.bea)["name"] == "Bea"


def test_a_guest_who_was_asked_about_stands_under_the_name_that_it_then_takes(site):
    guest = site.api.guest()
    site.give_up(guest)
    assert site.names(players=guest.id) == []
    guest.patch(ME, {"name": "Gus"})
    assert site.names(players=guest.id) == ["Gus"]


def test_a_tournaments_board_follows_rounds_in_play_and_turns_final(site):
    def board():
        found = site.other.get(f"/v1/tournaments/{cup['id']}/leaderboard")
        return found["items"][0]["player"]["name"], found["items"][0].get("playing"), found["period"]["final"]

    cup = make(site.ann, rounds=1)
    game = start_round(site.ann, cup)
    site.api.sweep()
    assert board() == ("Ann", 1, False)
    site.ann.act(game, "resign")
    assert board() == ("Ann", None, False)
    site.api.clock.advance(hours=2)
    assert board() == ("Ann", None, False)
    site.api.sweep()
    assert board() == ("Ann", None, True)
    site.ann.patch(ME, {"name": "Anna"})
    assert board() == ("Anna", None, True)


def test_a_change_by_a_server_that_writes_no_stamp_shows_within_five_seconds(site):
    site.api.redis.hset(keys.profile(site.ann.id), "name", '"Anna"')
    site.api.clock.advance(seconds=5)
    assert site.names() == ["Anna", "Bea"]


def test_results_sign_ins_and_preferences_cost_no_reading_of_profiles_again(site, profiles_read):
    site.give_up(newcomer := site.api.player_of(site.portal, "cy", name="Cy"))
    site.portal.put(BEA, {"name": "Bea", "excluded": False})
    site.ann.patch(f"{ME}/preferences", {"sound": False})
    assert site.names() == ["Ann", "Bea", "Cy"]
    assert profiles_read == [newcomer.id]


def test_a_full_cache_starts_again(site, profiles_read, monkeypatch):
    monkeypatch.setattr(profile_cache, "_MOST_PLAYERS", 2)
    assert site.names(players=site.ann.id) == ["Ann"]
    assert profiles_read == [site.ann.id]


def test_a_shared_cache_may_keep_only_the_json_that_needed_no_token(site):
    cup = f"/v1/tournaments/{make(site.ann)['id']}/leaderboard"
    for path in (BEST, "/v1/daily/today/leaderboard", cup):
        headers = site.api.send("GET", path).headers
        assert (headers["Cache-Control"], headers["Vary"]) == (
            "max-age=0, s-maxage=5",
            "Accept, Authorization",
        )
        assert site.other.send("GET", path, headers={"If-None-Match": headers["ETag"]}).status_code == 304
        assert site.ann.send("GET", path).headers["Cache-Control"] == "private, no-cache"
    for path, accept in ((cup, "text/csv"), (f"{BEST}?limit=0", "*/*")):
        with site.api.send("GET", path, headers={"Accept": accept}) as response:
            assert response.headers["Cache-Control"] == "no-store"

    tag = site.other.send("GET", BEST).headers["ETag"]
    site.ann.patch(ME, {"name": "Anna"})
    assert site.other.send("GET", BEST, headers={"If-None-Match": tag}).status_code == 200
