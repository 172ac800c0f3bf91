"""The solver's routes."""

from marshmallow import Schema

from scorpion.api.http.routing import Call, Resource
from scorpion.api.resources.games.action_input import VersionRequestSchema
from scorpion.api.resources.games.present import Json, present_step, present_steps
from scorpion.api.resources.games.routes import GAME, precondition_in
from scorpion.api.resources.games.schemas import PLAYS
from scorpion.api.schema.fields import (
    Tagged,
    card,
    count,
    flag,
    many,
    one,
    one_of,
    sentence_args,
    sentence_code,
    share,
    text,
)
from scorpion.model.game import Game
from scorpion.rules.play import steps_of
from scorpion.solver.hints import Hint
from scorpion.usecases.games.advice import give_hint, open_with_hidden_cards, solution_for
from scorpion.usecases.games.reviewing import GameReview, give_review
from scorpion.words.english import HINT_REASONS, REVIEW_SUMMARIES
from scorpion.words.sentences import Sentence

advice = Resource(
    "Solver", "Hints, solutions, reviews and analyses. When the solver is busy, these answer 503."
)

_VERDICTS = ["winnable", "unwinnable", "unknown"]
_VERDICT = "`unwinnable` is a proof. `unknown` means that the search's budget ran out."


class HintSchema(Schema):
    version = count("The version that the hint is for.")
    action = Tagged(
        "type",
        PLAYS,
        required=True,
        allow_none=True,
        metadata={"description": "Null when the game is stuck."},
    )
    reason = text('What the action does, in a player\'s words: "turns up a card in column 2".')
    reason_code = sentence_code(HINT_REASONS)
    reason_args = sentence_args()
    win_chance = share(
        "The estimated chance of winning by following the hints, from the cards seen so far. "
        "For a winnable deal or a daily it also uses that the deal can be won, and its level."
    )


class SolutionSchema(Schema):
    version = count("The version that the solution starts from.")
    verdict = one_of(_VERDICTS, _VERDICT)
    actions = many(Tagged("type", PLAYS), "Post them to `/actions` to win. Empty unless `winnable`.")


class DeckSchema(Schema):
    deck = many(card(), "In dealing order.")


class MistakeSchema(Schema):
    version = count("The version that the action led to.")
    move = count("Its place in the final line, from 1.")
    action = Tagged("type", PLAYS, required=True)


class WinningLineSchema(Schema):
    version = count("The version that it starts from.")
    actions = many(Tagged("type", PLAYS))


class ReviewSchema(Schema):
    verdict = one_of(_VERDICTS, f"Of the deal. {_VERDICT}")
    mistake = one(MistakeSchema, "The action after which no win was left, if there was one.", allow_none=True)
    winning_line = one(
        WinningLineSchema,
        "From just before the mistake; else from the latest table proved winnable. Null if the game was won.",
        allow_none=True,
    )
    exact = flag("False when the search's budget left something open.")
    summary = text("All this in a player's words.")
    summary_code = sentence_code(REVIEW_SUMMARIES)
    summary_args = sentence_args()


def solver_route(path: str, reply: type[Schema], errors: list[str]) -> Json:
    return {"path": f"{GAME}/{path}", "access": "game", "policy": "solver", "reply": reply, "errors": errors}


@advice.post(
    body=VersionRequestSchema,
    **solver_route(
        "hint", HintSchema, ["assists_forbidden", "game_over", "stale_version", "precondition_failed"]
    ),
)
def get_hint(call: Call, game_id: str) -> Json:
    """Ask for a hint

    It rests only on the cards seen so far. It leaves the version alone, and counts once for each version,
    unless it has no action to give.
    """
    return present_hint(
        *give_hint(call.services, game_id, call.credential, call.body.get("version"), precondition_in(call))
    )


def present_hint(game: Game, hint: Hint) -> Json:
    action = (
        None if hint.play is None else present_step(steps_of(game.setup.rules, game.table, [hint.play])[0])
    )
    return {
        "version": game.version,
        "action": action,
        **_with_code("reason", hint.reason),
        "win_chance": hint.win_chance,
    }


@advice.post(
    body=VersionRequestSchema,
    **solver_route("solution", SolutionSchema, ["deal_is_secret", "stale_version", "precondition_failed"]),
)
def get_solution(call: Call, game_id: str) -> Json:
    """Solve the current table, using the hidden cards

    Not for an unfinished ranked game, nor for a daily or a tournament that is still secret.
    """
    version = call.body.get("version")
    game = open_with_hidden_cards(call.services, game_id, call.credential, version, precondition_in(call))
    solution = solution_for(call.services, game)
    steps = steps_of(game.setup.rules, game.table, solution.plays)
    return {"version": game.version, "verdict": solution.verdict, "actions": present_steps(steps)}


@advice.get(f"{GAME}/deck", access="game", reply=DeckSchema, errors=["deal_is_secret"])
def get_deck(call: Call, game_id: str) -> Json:
    """Read the whole deck, to play without waiting for a card

    It is given to whoever could have the `/solution` at this moment, and refused as that is.
    """
    return {"deck": open_with_hidden_cards(call.services, game_id, call.credential).setup.deal.deck}


@advice.get(**solver_route("review", ReviewSchema, ["deal_is_secret"]))
def get_review(call: Call, game_id: str) -> Json:
    """Review a finished game

    It looks at the final line: what was undone does not count against the player.
    """
    return present_review(give_review(call.services, game_id, call.credential))


def present_review(review: GameReview) -> Json:
    mistake, line = review.mistake, review.winning_line
    return {
        "verdict": review.verdict,
        "mistake": mistake
        and {"version": mistake.version, "move": mistake.move, "action": present_step(mistake.step)},
        "winning_line": line and {"version": line.version, "actions": present_steps(line.steps)},
        "exact": review.exact,
        **_with_code("summary", review.summary),
    }


def _with_code(name: str, sentence: Sentence) -> Json:
    return {name: str(sentence), f"{name}_code": sentence.code, f"{name}_args": sentence.args}
