"""If-Match keeps a caller from changing a game that has moved on."""

import pytest

from scorpion.store.games import Games

WRITES = [("DELETE", ""), *(("POST", route) for route in ("resign", "restart", "undo", "hint", "solution"))]


@pytest.fixture
def path(api):
    game = api.play_one(api.start(1))
    return f"/v1/games/{game['id']}/"


def etag(api, path, **headers):
    return api.send("GET", path, headers=headers).headers["ETag"]


@pytest.mark.parametrize(("method", "route"), [*WRITES, ("GET", "")])
def test_a_stale_tag_gets_a_412_and_changes_nothing(api, path, method, route):
    stale = etag(api, path)
    current = api.play_one(api.get(path))
    problem = api.send(method, path + route, headers={"If-Match": stale}).json
    assert (problem["status"], problem["code"]) == (412, "precondition_failed")
    assert api.get(path) == current
    assert (
        api.send(method, path + route, headers={"If-Match": f"{stale}, {etag(api, path)}"}).status_code < 300
    )


def test_the_tag_of_any_form_of_the_game_will_do_but_not_a_weak_one(api, path):
    def restart(tag):
        return api.send("POST", path + "restart", headers={"If-Match": tag}).status_code

    assert restart(etag(api, path, Accept="text/plain")) == 200
    assert restart(etag(api, path + "board.svg")) == 200
    assert restart("*") == 200
    assert restart(f"W/{etag(api, path)}") == restart("nonsense") == 412


def test_a_keyed_repeat_gets_its_first_reply_though_its_tag_is_stale_by_then(api, path):
    headers = {"If-Match": etag(api, path), "Idempotency-Key": "once"}
    first, again = (api.send("POST", path + "resign", headers=headers) for _ in range(2))
    assert (again.status_code, again.json) == (200, first.json)


def test_a_workers_remembered_copy_does_not_decide(api, make_api, path):
    stale, other = etag(api, path), make_api()
    other.post(path + "restart")
    assert api.send("POST", path + "resign", headers={"If-Match": stale}).status_code == 412


def test_a_move_that_lands_just_before_the_deletion_saves_the_game(api, make_api, path, monkeypatch):
    other, delete = make_api(), Games.delete

    def delete_after_a_move(*arguments, **options):
        other.post(path + "restart")
        return delete(*arguments, **options)

    monkeypatch.setattr(Games, "delete", delete_after_a_move)
    assert api.send("DELETE", path, headers={"If-Match": etag(api, path)}).status_code == 412
    assert api.get(path)["version"] == 2
