"""Bodies as people type them, and what is refused with its cause."""

import json

import pytest

from scorpion.rules.deals import numbered_deck

MOVE = '{"card": "7D", "to": 0}'


def post(api, path, data, **options):
    return api.send("POST", path, data=data, **options)


@pytest.fixture
def moves(api):
    return f"/v1/games/{api.start(1)['id']}/moves"


@pytest.mark.parametrize(
    "body",
    [
        '{"card": " 7d ", "to": "0"}',
        '{"card": "7♦", "to": 0.0}',
        '{"card": "7♦\ufe0f", "to": " 0 "}',
        '{"card": "7\\u2666", "to": null, "from": null, "version": null, "type": null}',
        '{"type": "Move", "card": "7 D", "from": "4", "idle": false, "version": "0"}',
        f"\r\n  {MOVE}\r\n",
        *(MOVE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_move_is_taken_however_it_is_spelled(api, moves, body):
    assert post(api, moves, body).json["changes"] == [
        {"type": "moved", "cards": ["7D", "8C"], "from": 4, "to": 0}
    ]


@pytest.mark.parametrize(
    "content_type", [None, "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_any_content_type_and_a_trailing_slash_will_do(api, moves, content_type):
    assert post(api, moves + "/", MOVE, content_type=content_type).json["version"] == 1


@pytest.mark.parametrize("ten", ["10h", "th", "0H", "10♥", "T♡", " TH ", "１０ｈ"])
def test_a_ten_has_many_spellings(api, moves, ten):
    assert "10 of hearts" in post(api, moves, json.dumps({"card": ten})).json["detail"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Three Blind Mice", "three_blind_mice"),
        ("scorpion-II", "scorpion_ii"),
        (" WASP ", "wasp"),
        ("ｗａｓｐ", "wasp"),
        (None, "scorpion"),
    ],
)
def test_a_variant_has_one_spelling_in_replies(api, typed, name):
    assert api.start(variant=typed, reserve="Any Time")["rules"] == {
        "variant": name,
        "reserve": "anytime",
        "completed_runs": "stay",
    }


@pytest.mark.parametrize(
    ("body", "pointer", "cause"),
    [
        ('{"card": "7D", "to": 1.5}', "/to", "whole number, not 1.5"),
        ('{"card": "7D", "to": true}', "/to", "not true"),
        ('{"card": "7D", "to": 1e999}', "/to", "whole number"),
        ('{"card": "7D", "to": "٣"}', "/to", "whole number"),
        ('{"card": "7D", "to": 7}', "/to", "0 to 6"),
        ('{"card": "7D", "to": -1}', "/to", "0 or more"),
        ('{"card": "7D", "from": 123456789012345678901234567890}', "/from", "0 to 6"),
        ('{"card": "7D", "version": true}', "/version", "not true"),
        ('{"card": "1H"}', "/card", "not '1H'"),
        ('{"card": null}', "/card", "required"),
        ("", "/card", "required"),
        ('{"card": "7D", "verison": 0}', "/verison", "to, from, idle, version"),
        ('{"card": "7D", "to": 10}', "/to", "0 to 6"),
        ('{"actions": {"N": 1, "N": 2}}'.replace("N", "9" * 30), "/actions/" + "9" * 30, "twice"),
        ('{"card": "7D", "a/b": null}', "/a~1b", "Unknown field"),
        ('{"card": "7D", "card": "7C"}', "/card", "twice"),
        ('{"card": "7D", "type": "deal"}', "/type", "one of move"),
        ('{"card": "\\ud800"}', "/card", "surrogate"),
        ('{"\\ud800": 1}', "", "surrogate"),
        ("[]", "", "JSON object"),
        ("true", "", "JSON object"),
    ],
)
def test_an_ambiguous_move_is_refused_with_its_cause(api, moves, body, pointer, cause):
    problem = post(api, moves, body).json
    assert (problem["status"], problem["code"], problem["errors"][0]["pointer"]) == (
        422,
        "invalid_request",
        pointer,
    )
    assert cause in problem["errors"][0]["detail"]
    assert api.get(moves.removesuffix("/moves"))["version"] == 0


@pytest.mark.parametrize(
    ("typed", "number"), [("#ms5", "5"), ("12,345", "12345"), (" #32 000", "32000"), (5.0, "5")]
)
def test_a_deal_number_is_taken_as_it_is_shown(api, typed, number):
    assert api.start({"number": typed})["deal"]["number"] == number


def test_a_deck_is_taken_as_one_line(api):
    line = " ".join(numbered_deck(1)).replace("TH", "0H").replace("TD", "10d,")
    assert api.start({"deck": line})["columns"] == api.start(1)["columns"]


def test_a_value_that_was_accepted_does_not_vouch_for_its_look_alike(api, moves):
    assert post(api, moves, '{"card": "JS", "to": 1}').status_code == 200
    assert post(api, moves, '{"card": "JS", "to": true}').status_code == 422


@pytest.mark.parametrize(
    ("deal", "pointer", "cause"),
    [
        ({"kind": "numbered"}, "/deal/number", "required"),
        ({"number": 0}, "/deal/number", "from 1"),
        ({"number": "1" + "0" * 20}, "/deal/number", "from 1"),
        ({"number": 1e19}, "/deal/number", "rounded"),
        ({"number": "1.000"}, "/deal/number", "whole number"),
        ({"number": "#ms32000"}, "/deal/number", "other layouts"),
        ({"number": "1,5"}, "/deal/number", "whole number"),
        ({"deck": " ".join(numbered_deck(1)[1:])}, "/deal/deck", "not 51. Missing: JD."),
        ({"deck": ("2D", *numbered_deck(1))}, "/deal/deck", "not 53. Given more than once: 2D."),
        ({"deck": "KD 3H 1D"}, "/deal/deck/2", "not '1D'"),
        ({"kind": "random", "number": 1}, "/deal/number", "Unknown field"),
        ({"kind": "lucky"}, "/deal/kind", "one of random"),
        ({"kind": []}, "/deal/kind", "a list"),
        ("winnable", "/deal", "object"),
        ({"deck": numbered_deck(1)[:51]}, "/deal/deck", "52 cards"),
        ({"deck": ("2D", *numbered_deck(1)[1:])}, "/deal/deck", "more than once: 2D. Missing: JD"),
        ({"deck": ("ZZ", *numbered_deck(1)[1:])}, "/deal/deck/0", "a card"),
        ({"date": "2026-02-30"}, "/deal/date", "no such date"),
        ({"date": "01/02/2026"}, "/deal/date", "YYYY-MM-DD"),
        ({"date": "2026-12-27"}, "/deal/date", "not been dealt"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(api, deal, pointer, cause):
    error = api.post("/v1/games", {"deal": deal}, expect=422)["errors"][0]
    assert error["pointer"] == pointer
    assert cause in error["detail"]
    assert set(api.redis.scan_iter()) <= {b"first-local-daily"}  # which tells when a date opens


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{'card': '7D'}", "line 1, column 2"),
        ("card=7D", "not JSON"),
        ('{"to": NaN}', "NaN"),
        ('{"to": ' + "9" * 5000 + "}", "too long"),
        ('{"card": "é"}'.encode("latin-1"), "not UTF-8"),
    ],
    ids=range(5),
)
def test_what_is_not_json_is_a_400(api, moves, body, cause):
    problem = post(api, moves, body).json
    assert (problem["status"], problem["code"]) == (400, "malformed_json")
    assert cause in problem["detail"]


@pytest.mark.parametrize("query", ["version=x", "version=1&version=1", "verison=1"])
def test_a_bad_query_is_refused(api, moves, query):
    assert (
        api.get(f"{moves.removesuffix('/moves')}?{query}", expect=422)["errors"][0]["pointer"]
        == "/" + query[:7]
    )


def test_a_field_sent_in_the_query_is_refused_rather_than_ignored(api, moves):
    assert "body" in api.post(moves, {"card": "7D"}, version=99, expect=422)["detail"]
    api.post("/v1/games", variant="wasp", expect=422)
    assert api.post(moves, {"card": "7D"}, _=123)["version"] == 1


def test_a_typed_client_may_send_other_actions_fields_as_null(api):
    nulls = dict.fromkeys(["card", "to", "from", "steps"])
    game = api.act(api.start(1), "actions", {"actions": [nulls | {"card": "7D"}, nulls | {"type": "undo"}]})
    assert api.act(game, "redo", nulls)["version"] == 3


@pytest.mark.parametrize(
    ("written", "dealt"),
    [
        ("1.23457E+11", None),
        ('"1.23457E+11"', None),
        ("1e3", None),
        ("12.3457E+0010", None),
        ("1.2345E+4", "12345"),
        ("1200.0", "1200"),
    ],
)
def test_a_deal_number_in_exponent_form_is_taken_only_with_every_digit(api, written, dealt):
    reply = api.send(
        "POST", "/v1/games", data=f'{{"deal": {{"kind": "numbered", "number": {written}}}}}'
    ).json
    assert reply["deal"]["number"] == dealt if dealt else reply["errors"][0]["code"] == "rounded_deal_number"


def test_other_numbers_in_exponent_form_are_what_they_say(api):
    player, body = api.player(), '{"preferences": {"a": [1.5e-7]}}'
    assert player.send("PATCH", "/v1/players/me", data=body).json["preferences"] == {"a": [1.5e-7]}
    assert player.send("PATCH", "/v1/players/me/preferences", data='{"a": 2.5}').json == {"a": 2.5}
    assert player.send("POST", "/v1/players/me/tokens", data='{"expires_in": 1e3}').status_code == 201


def test_null_is_no_body_as_generated_clients_send_it(api):
    game = api.send("POST", "/v1/games", data="null").json
    assert api.send("POST", f"/v1/games/{game['id']}/resign", data=" null\n").json["end_reason"] == "resigned"
