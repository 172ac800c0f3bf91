"""Merging preferences, so that two devices keep each other's settings."""

from concurrent.futures import ThreadPoolExecutor

import pytest

ME = "/v1/players/me"
PREFERENCES = f"{ME}/preferences"


@pytest.mark.parametrize(
    ("stored", "patch", "expected"),
    [
        ({"deck": "red", "sound": True}, {"deck": "blue"}, {"deck": "blue", "sound": True}),
        ({"deck": "red"}, {"deck": None, "absent": None}, {}),
        ({"web": {"a": 1, "b": 2}}, {"web": {"b": None, "c": 3}}, {"web": {"a": 1, "c": 3}}),
        ({"keys": [1, {"a": 1}]}, {"keys": [None, {"b": None}]}, {"keys": [None, {"b": None}]}),
        ({"web": 5}, {"web": {"a": {"b": None}}}, {"web": {"a": {}}}),
        ({"web": {"a": 1}}, {"web": False}, {"web": False}),
        ({"null": None, "list": [], "big": 2**63 - 1}, {}, {"null": None, "list": [], "big": 2**63 - 1}),
        ({}, {"a.b": 0.1, "": "李", "_schema": 1}, {"a.b": 0.1, "": "李", "_schema": 1}),
    ],
)
def test_a_patch_merges_as_rfc_7396_says(api, stored, patch, expected):
    player = api.player()
    player.patch(ME, {"preferences": stored})
    reply = player.send("PATCH", PREFERENCES, patch, content_type="application/merge-patch+json")
    assert reply.json == player.get(ME)["preferences"] == expected


def test_devices_that_patch_at_once_lose_nothing(make_api):
    player = make_api().player()
    devices = [make_api().as_(player) for _ in range(4)] * 15
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda device, n: device.patch(PREFERENCES, {"web": {str(n): n}}), devices, range(60)))
    assert player.get(ME)["preferences"] == {"web": {str(n): n for n in range(60)}}


def test_the_limit_is_on_the_result(api):
    player = api.player()
    full = player.patch(PREFERENCES, {"a": "x" * 4088})
    assert player.patch(PREFERENCES, {"b": 1}, expect=422)["errors"][0]["code"] == "preferences_too_large"
    assert player.get(ME)["preferences"] == full
    assert player.patch(PREFERENCES, {"a": None, "y" * 5000: None, "b": 1}) == {"b": 1}


@pytest.mark.parametrize("patch", ["[]", '"dark"', '{"a": 1e999}', '{"a": 99999999999999999999999}'])
def test_what_cannot_be_kept_is_refused_and_changes_nothing(api, patch):
    player = api.player()
    player.patch(PREFERENCES, {"a": 1})
    assert player.send("PATCH", PREFERENCES, data=patch).status_code == 422
    assert player.get(ME)["preferences"] == {"a": 1}
