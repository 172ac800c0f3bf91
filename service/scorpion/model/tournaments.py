"""A tournament: everyone plays the same secret deals, once each."""

from typing import Literal, NamedTuple, TypeAlias

from scorpion.model.contests.tournament import TournamentContest
from scorpion.model.players import Caller, Player
from scorpion.model.rounds import Edition, Round
from scorpion.model.time import DAY, SECOND
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import Rules
from scorpion.words.sentences import Sentence, say

TournamentStatus: TypeAlias = Literal["upcoming", "open", "closed", "final"]
TournamentDeal: TypeAlias = Literal["winnable", "random"]
AssistsRule: TypeAlias = Literal["none", "allowed"]
EntrantKind: TypeAlias = Literal["human", "bot", "any"]

MAX_ROUNDS = 1000
MAX_INVITED = 200
MAX_NOT_OVER = 100  # for each maker, and as many series running
MIN_LENGTH, MAX_LENGTH = SECOND, 92 * DAY

# Servers' clocks differ, so another may already see a tournament as open, or still see it so.
CLOCK_MARGIN = 60 * SECOND


class Terms(NamedTuple):
    """What a maker chooses."""

    name: str
    ends_at: int = 0  # a series leaves both times to its editions
    starts_at: int | None = None  # None: as soon as it is made
    rounds: int = 5
    rules: Rules = Rules()
    deal: TournamentDeal = "winnable"
    difficulty: Difficulty | None = None
    assists: AssistsRule = "none"
    kind: EntrantKind = "human"
    players: tuple[str, ...] | None = None  # entry is limited to these
    time_limit: int | None = None  # of each game, in seconds


class Tournament(NamedTuple):
    """It never changes once made."""

    id: str
    maker: Caller
    created_at: int
    terms: Terms
    edition: Edition | None = None

    @property
    def app_id(self) -> str | None:
        return self.maker.id if self.maker.role == "app" else None

    @property
    def starts_at(self) -> int:
        return self.created_at if self.terms.starts_at is None else self.terms.starts_at

    @property
    def ends_at(self) -> int:
        return self.terms.ends_at

    @property
    def secret_until(self) -> int:
        return self.ends_at + CLOCK_MARGIN

    @property
    def contest(self) -> TournamentContest:
        return TournamentContest(self.id, self.ends_at)

    def status(self, now: int, settled_until: int = 0) -> TournamentStatus:
        """Every result from before `settled_until` is in."""
        if now >= self.ends_at:
            return "final" if self.ends_at <= settled_until else "closed"
        return "upcoming" if self.terms.starts_at is not None and now < self.starts_at else "open"

    def round(self, number: int) -> Round:
        return Round(self.ends_at, self.secret_until, self.id, number, self.edition)

    def why_not_for(self, player: Player) -> Sentence | None:
        """What keeps this player out, if anything does."""
        terms = self.terms
        if player.guest:
            return say("name_needed.from_app" if player.app_id else "name_needed.to_enter")
        if player.banned:
            return say("banned")
        if player.app_id != self.app_id:
            return say("other_app" if self.app_id else "other_app.none")
        if terms.kind not in ("any", player.kind):
            return say("other_kind", kind=terms.kind, player_kind=player.kind)
        if terms.players is not None and player.id not in terms.players:
            return say("not_invited")
        return None
