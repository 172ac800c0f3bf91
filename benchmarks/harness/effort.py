"""How long and how large the benchmarks run."""

from dataclasses import dataclass

from scorpion.runtime.settings import Settings


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: int
    quick: bool = False
    workers: int = Settings().workers

    @property
    def connections(self) -> int:
        """Enough to keep every worker busy."""
        return 16 * self.workers

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full


FULL = Effort(rounds=4, seconds=3)
QUICK = Effort(rounds=1, seconds=1, quick=True)
