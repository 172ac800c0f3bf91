"""A finished game's analysis."""

from collections.abc import Sequence

from marshmallow import Schema

from scorpion.api.http.quota import charge_more
from scorpion.api.http.routing import Answer, Call
from scorpion.api.resources.games.advice import advice, present_hint, solver_route
from scorpion.api.resources.games.present import Json, present_step
from scorpion.api.resources.games.schemas import PLAYS
from scorpion.api.schema.fields import Tagged, count, described, flag, many, present, share
from scorpion.usecases.games.analysis import MAX_ANALYSED, AnalysedPlay, analyse


class AnalysedPlaySchema(Schema):
    version = count("The version that the play led to.")
    action = Tagged("type", PLAYS, required=True)
    ms = count(
        "Since the action before, or the start. Null if both have one time, as after a batch's first.",
        allow_none=True,
    )
    choices = count("How many useful actions there were. One card to several empty columns counts once.")
    hint = Tagged("type", PLAYS, **described("Null if the game was stuck.", {}), allow_none=True)
    matched = flag("Whether the play was the hint. Which empty column makes no difference.")
    win_chance = share("Before the play, as its hint gives it.")


class AnalysisSchema(Schema):
    plays = many(AnalysedPlaySchema, f"The first {MAX_ANALYSED} moves and deals, undone ones included.")
    decisions = count("The plays with more than one choice.")
    matched = count("How many of the decisions were the hint.")
    truncated = flag("Whether the game had more plays.")


@advice.get(**solver_route("analysis", AnalysisSchema, ["game_not_over"]))
def get_analysis(call: Call, game_id: str) -> Answer:
    """Set a finished game beside the hints

    For whoever may read its history. It uses only the cards that the player had seen at each play, so it
    does not wait for the end of a secrecy. Many matches are evidence that the player had help, not proof.
    Each play counts as one request under the solver's rate, unless the server still has the analysis.
    """

    def charge(searches: int) -> None:
        charge_more(call, "solver", max(searches - 1, 0))  # the request itself was one

    return analyse(call.services, game_id, call.credential, charge).shown(lambda it: present_analysis(*it))


def present_analysis(plays: Sequence[AnalysedPlay], truncated: bool) -> Json:
    shown = list(map(_play, plays))
    decisions = [play["matched"] for play in shown if play["choices"] > 1]
    return {"plays": shown, "decisions": len(decisions), "matched": sum(decisions), "truncated": truncated}


def _play(play: AnalysedPlay) -> Json:
    assert play.after.step is not None
    action, hint = present_step(play.after.step), present_hint(play.before, play.hint)["action"]
    return present(AnalysedPlaySchema, play, play.after, play.hint, action=action, hint=hint)
