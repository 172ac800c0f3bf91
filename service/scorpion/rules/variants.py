"""The variants and their options. A variant is a row of data, never a branch on its name."""

from typing import Literal, NamedTuple, TypeAlias

ReserveRule: TypeAlias = Literal["when_stuck", "anytime", "open"]
RunsRule: TypeAlias = Literal["stay", "clear"]

RESERVE_RULES: tuple[ReserveRule, ...] = ("when_stuck", "anytime", "open")
RUNS_RULES: tuple[RunsRule, ...] = ("stay", "clear")


class Variant(NamedTuple):
    name: str
    title: str
    column_height: int
    face_down: tuple[int, ...]
    kings_only: bool  # whether an empty column takes nothing but a King

    @property
    def columns(self) -> int:
        return len(self.face_down)

    @property
    def reserve_size(self) -> int:
        return 52 - self.columns * self.column_height


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant("scorpion", "Scorpion", 7, (3, 3, 3, 3, 0, 0, 0), kings_only=True),
        Variant("scorpion_ii", "Scorpion II", 7, (3, 3, 3, 0, 0, 0, 0), kings_only=True),
        Variant("wasp", "Wasp", 7, (3, 3, 3, 3, 0, 0, 0), kings_only=False),
        Variant("three_blind_mice", "Three Blind Mice", 5, (0, 0, 0, 0, 0, 0, 0, 3, 3, 3), kings_only=True),
    )
}


class Rules(NamedTuple):
    variant: Variant = VARIANTS["scorpion"]
    reserve: ReserveRule = "when_stuck"
    completed_runs: RunsRule = "stay"


RULE_SETS = tuple(
    Rules(variant, reserve, runs)
    for variant in VARIANTS.values()
    for reserve in RESERVE_RULES
    for runs in RUNS_RULES
)
