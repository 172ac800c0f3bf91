"""The variants and their options. One record holds all that is known of a variant."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from scorpion.rules.deals import DIFFICULTIES, Difficulty

ReserveRule: TypeAlias = Literal["when_stuck", "anytime", "open"]
RunsRule: TypeAlias = Literal["stay", "clear"]

RESERVE_RULES: tuple[ReserveRule, ...] = ("when_stuck", "anytime", "open")
RUNS_RULES: tuple[RunsRule, ...] = ("stay", "clear")

# The most that a stored game and the solver's board can hold.
MAX_COLUMNS = 10
MAX_RESERVE = 3


class Curve(NamedTuple):
    """The log odds that the hints win a random deal: a logistic regression on some 300 games."""

    base: float
    by_share: float  # times the log odds of the share of guesses that can be won
    by_unseen: float  # times the number of unseen cards


class Skill(NamedTuple):
    """The log odds that the hints win a table that can be won, fitted to games played on winnable deals."""

    by_level: dict[Difficulty | None, float]
    by_reserve: dict[ReserveRule, float]
    by_unseen: float  # times the log of the number of unseen cards beyond FEW_UNSEEN in solver/chances.py


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant:
    name: str
    title: str
    number: int  # games are stored under it, so it is never changed or used again
    column_height: int
    face_down: tuple[int, ...]
    kings_only: bool  # whether an empty column takes nothing but a King
    # The fewest wins in 100 careless games that make a deal medium, and easy (see solver/winnable.py).
    # They cut the winnable deals into thirds.
    fewest_wins: dict[ReserveRule, tuple[int, int]]
    curve: Curve
    skill: Skill

    def __hash__(self) -> int:
        return self.number

    @property
    def columns(self) -> int:
        return len(self.face_down)

    @property
    def reserve_size(self) -> int:
        return 52 - self.columns * self.column_height


def by_name(*variants: Variant) -> dict[str, Variant]:
    """Refuses a variant that lacks a part, which would otherwise fail only when someone asked for that."""
    for it in variants:
        rivals = [other for other in variants if other.name == it.name or other.number == it.number]
        needs = {
            "a name and a number of its own": len(rivals) == 1,
            "a number that fits a byte": 0 <= it.number <= 255,
            # A table in text names its variant by the title.
            "a title that reads as its name": it.title.lower().replace(" ", "_") == it.name,
            f"at most {MAX_COLUMNS} columns": it.columns <= MAX_COLUMNS,
            f"a reserve of 1 to {MAX_RESERVE} cards": 1 <= it.reserve_size <= MAX_RESERVE,
            "a face-up card in each column": all(count < it.column_height for count in it.face_down),
            "levels for each reserve rule": it.fewest_wins.keys() == set(RESERVE_RULES),
            "a skill for each reserve rule": it.skill.by_reserve.keys() == set(RESERVE_RULES),
            "a skill for each level, and for none": it.skill.by_level.keys() == {None, *DIFFICULTIES},
        }
        if lacking := [need for need, is_met in needs.items() if not is_met]:
            raise ValueError(f"The variant {it.name} needs {' and '.join(lacking)}.")
    return {variant.name: variant for variant in variants}


_KINGS_ONLY = Curve(-0.28, 1.06, 0)
_ANY_CARD = Curve(0.56, 0.54, -0.116)

VARIANTS = by_name(
    Variant(
        name="scorpion",
        title="Scorpion",
        number=0,
        column_height=7,
        face_down=(3, 3, 3, 3, 0, 0, 0),
        kings_only=True,
        fewest_wins={"when_stuck": (19, 50), "anytime": (5, 18), "open": (14, 42)},
        curve=_KINGS_ONLY,
        skill=Skill(
            {None: 4.79, "easy": 5.88, "medium": 4.93, "hard": 4.00},
            {"when_stuck": 0, "anytime": -0.24, "open": -0.27},
            -1.37,
        ),
    ),
    Variant(
        name="scorpion_ii",
        title="Scorpion II",
        number=1,
        column_height=7,
        face_down=(3, 3, 3, 0, 0, 0, 0),
        kings_only=True,
        fewest_wins={"when_stuck": (28, 69), "anytime": (10, 31), "open": (21, 58)},
        curve=_KINGS_ONLY,
        skill=Skill(
            {None: 4.48, "easy": 6.18, "medium": 4.85, "hard": 3.52},
            {"when_stuck": 0, "anytime": -0.47, "open": -0.58},
            -1.07,
        ),
    ),
    Variant(
        name="wasp",
        title="Wasp",
        number=2,
        column_height=7,
        face_down=(3, 3, 3, 3, 0, 0, 0),
        kings_only=False,
        fewest_wins={"when_stuck": (3, 13), "anytime": (1, 6), "open": (1, 7)},
        curve=_ANY_CARD,
        skill=Skill(
            {None: 4.48, "easy": 5.96, "medium": 4.43, "hard": 3.54},
            {"when_stuck": 0, "anytime": -0.23, "open": -1.11},
            -1.60,
        ),
    ),
    Variant(
        name="three_blind_mice",
        title="Three Blind Mice",
        number=3,
        column_height=5,
        face_down=(0, 0, 0, 0, 0, 0, 0, 3, 3, 3),
        kings_only=True,
        # Not thirds: nearly half of its winnable deals are won every time, and all of those are easy.
        fewest_wins={"when_stuck": (74, 100), "anytime": (54, 87), "open": (70, 100)},
        curve=_KINGS_ONLY,
        skill=Skill(
            {None: 7.56, "easy": 10.74, "medium": 10.45, "hard": 6.35},
            {"when_stuck": 0, "anytime": -1.01, "open": -1.67},
            -1.53,
        ),
    ),
)


class Rules(NamedTuple):
    variant: Variant = VARIANTS["scorpion"]
    reserve: ReserveRule = "when_stuck"
    completed_runs: RunsRule = "stay"

    @property
    def name(self) -> str:
        """As keys and stored records hold it."""
        return f"{self.variant.name}.{self.reserve}.{self.completed_runs}"


RULE_SETS = tuple(
    Rules(variant, reserve, runs)
    for variant in VARIANTS.values()
    for reserve in RESERVE_RULES
    for runs in RUNS_RULES
)
RULES_BY_NAME = {rules.name: rules for rules in RULE_SETS}
