"""Sentences have a code and values. tests/support/replies.py rebuilds each one that an API test meets."""

import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import scorpion
from scorpion.api.http.problems import KINDS
from scorpion.rules.cards import INDEX
from scorpion.words.sentences import say
from tests.support.api import UNWINNABLE, WINNABLE
from tests.support.replies import rebuild, templates

COMPONENTS = ["Hint", "Review", "Problem", "Denial", "FieldError"]
SAMPLES = {
    **dict.fromkeys(["card", "above"], "9H"),
    "": 7,
    ",": 10_000,
    "suit": "S",
    "cards": ["AC", "TD"],
    "list": ["a", "b"],
    "given": "[…]",
}
KEYED_BY_SENTENCE = ("say", "Conflict", "IllegalMove", "NotFound")


def values_in(template):
    return {name: SAMPLES[style] for _, name, style, _ in Formatter().parse(template) if name}


def calls_in_the_service():
    for file in Path(scorpion.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and "client" not in file.parts:
                yield f"{file.name}:{node.lineno}", node.func.id, node


def test_every_sentence_can_be_rebuilt_from_its_code_and_values():
    keys = [key for component in COMPONENTS for key in templates(component)]
    assert len(keys) == len(set(keys))
    for component in COMPONENTS:
        for key, template in templates(component).items():
            sentence = pickle.loads(pickle.dumps(say(key, **values_in(template))))
            assert rebuild(component, sentence.code, sentence.args) == sentence


def test_the_service_gives_each_sentence_its_values_and_has_none_without_a_code():
    """Also on the paths that no other test takes."""
    english = {key: template for component in COMPONENTS for key, template in templates(component).items()}
    for place, name, call in calls_in_the_service():
        first = call.args[0] if call.args else None
        if name in KEYED_BY_SENTENCE and isinstance(first, ast.Constant):
            assert set(values_in(english[first.value])) <= {given.arg for given in call.keywords}, place
        elif (
            name == "Refusal" and isinstance(first, ast.Constant) and KINDS[first.value].status in (409, 422)
        ):
            assert first.value == "invalid_request" or ast.unparse(call.args[1]).startswith("say("), place
        elif name == "Refusal" and re.search("unauthorized|forbidden|not_found", ast.unparse(first)):
            by_command = "which alone manages it" in ast.unparse(call)
            assert by_command or not isinstance(call.args[1], (ast.Constant, ast.JoinedStr)), place
        elif name == "found" and not place.startswith(("inspector.py", "_vector.py")):
            assert all(key.value in english for key in call.args[1:]), place
        elif name == "ValidationError":
            assert not isinstance(first, (ast.Constant, ast.JoinedStr)), place


def test_a_hint_and_a_review_have_their_codes(api):
    game = api.start(UNWINNABLE)
    hint = api.act(game, "hint")
    assert hint["reason_code"] in templates("Hint")
    api.act(game, "resign")
    review = api.read(game, "review")
    assert (review["summary_code"], review["summary_args"]) == ("unwinnable", {})


def test_a_refusal_names_the_card_and_where_it_would_have_gone(api):
    game = api.start(1)
    problem = api.act(game, "moves", {"card": "7D", "to": 1}, expect=409)
    assert problem["args"] == {"card": "7D", "onto": game["columns"][1]["cards"][-1]}
    assert api.act(game, "deal", expect=409)["args"] == {}
    assert api.act(game, "deal", {"version": 10**25}, expect=409)["args"] == {
        "version": 0,
        "given": str(10**25),
    }


@pytest.mark.parametrize(
    ("body", "code", "args"),
    [
        ({"name": "x" * 41}, "too_long", {"max": 40}),
        ({}, "required", {}),
        ({"name": {}}, "not_text", {"value": "{…}"}),
        ({"name": "A", "kind": "{min}"}, "not_a_choice", {"choices": ["human", "bot"], "value": "'{min}'"}),
    ],
)
def test_a_field_error_has_its_code_and_values(api, body, code, args):
    (error,) = api.post("/v1/players", body, expect=422)["errors"]
    assert (error["code"], error["args"]) == (code, args)


def test_marshmallows_own_errors_have_codes_too(api):
    def codes(caller, path, body):
        return [error["code"] for error in caller.post(path, body, expect=422)["errors"]]

    portal = api.portal()
    assert sorted(codes(portal, "/v1/webhooks", {"url": 5, "events": 5})) == ["not_a_list", "not_a_string"]
    assert sorted(codes(portal, "/v1/webhooks", {"url": "", "events": [None]})) == ["empty", "null"]


def test_the_values_name_only_face_up_cards(api):
    def named(args):
        return {value for value in args.values() if value in INDEX}

    game, codes = api.start(WINNABLE), set()
    while game["status"] == "playing":
        face_up = [card for column in game["columns"] for card in column["cards"]]
        hint = api.act(game, "hint")
        assert named(hint["reason_args"]) <= set(face_up)
        for card in face_up[::9]:
            if all(move["card"] != card for move in game["legal_moves"]):
                for body in ({"card": card}, {"card": card, "to": 3}):
                    assert named(api.act(game, "moves", body, expect=409)["args"]) <= set(face_up)
        codes.add(hint["reason_code"])
        game = api.play(game, hint["action"])
    assert {"turns_up_card", "uncovers_card_for"} <= codes


def test_a_hint_with_no_action_is_no_assist(api):
    game = api.start(UNWINNABLE)
    while game["status"] == "playing":
        game = api.play_one(game)
    hint = api.act(game, "hint")
    assert (hint["action"], hint["reason_code"]) == (None, "no_useful_move")
    assert api.read(game)["assists"]["hints"] == 0
