"""The list of damaged records. It only names them: each stays where it is."""

from collections.abc import Iterable
from contextlib import suppress

from scorpion.model.contests.base import Contest
from scorpion.store import keys
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged, Record
from scorpion.store.integrity import kinds
from scorpion.store.repository import Repository, Verdict, report_name

_VERDICTS = {b"aside": "aside", b"rebuild": "rebuild"}


class Reports(Repository):
    def with_verdict(self, *verdicts: Verdict) -> list[Record]:
        try:
            reports = self._redis.hgetall(keys.REPORTS)
        except Damaged:  # readers will report again what it held
            return []
        names = (
            name.partition(b" ") for name in reports if _VERDICTS.get(reports[name], "suspect") in verdicts
        )
        return [Record(key.decode("latin-1"), part if space else None) for key, space, part in names]

    def forget(self, records: Iterable[Record]) -> None:
        for record in records:
            self._redis.hdel(keys.REPORTS, report_name(record))

    def contests_in_doubt(self) -> set[Contest] | None:
        """Those whose boards are damaged. None if a result of any contest could be missing."""
        contests = set()
        for record in self.with_verdict("aside"):
            match kinds.kind_of(record.key):
                case (kinds.OUTBOXES | kinds.EXPIRIES, _):
                    return None
                case (kinds.BOARD | kinds.STANDINGS as kind, _):
                    with suppress(UnknownFormat):
                        is_board = kind is kinds.BOARD
                        standings = keys.read_board_key(record.key)[2] if is_board else record.key
                        contests.add(keys.read_standings_key(standings))
        return None if self.with_verdict("rebuild") else contests
