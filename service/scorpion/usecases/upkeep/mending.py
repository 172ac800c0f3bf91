"""What becomes of a damaged record. A player is counted again at once, and all else waits for a rebuild."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

import structlog

from scorpion.store.damage import Record
from scorpion.store.integrity.inspector import Finding
from scorpion.store.integrity.kinds import Role
from scorpion.usecases.services import Services

log = structlog.get_logger()


class Fate(Enum):
    """The values name the log's events."""

    MENDED = "record_mended"
    SET_ASIDE = "record_set_aside"
    DISCARDED = "record_discarded"
    WAITS = "newer_record"


class Outcome(NamedTuple):
    finding: Finding
    owner: dict[str, str]
    fate: Fate


def look_into(services: Services, records: Iterable[Record]) -> bool:
    """Set aside those that are damaged, and take the rest off the list. Says whether it queued a recount."""
    store, recounts = services.store, False
    known = set(store.reports.with_verdict("aside"))
    for record in records:
        fates = {
            finding.found_in: Fate.SET_ASIDE
            if finding.found_in in known and finding.role is not Role.TALLY
            else deal_with(services, finding, [Role.TALLY]).fate
            for finding in store.inspector.inspect([record], services.clock())
        }
        recounts |= Fate.MENDED in fates.values()
        if fates.get(record) != Fate.SET_ASIDE and record not in store.reports.with_verdict("rebuild"):
            store.reports.forget([record])
    return recounts


def deal_with(services: Services, finding: Finding, may_change: Iterable[Role]) -> Outcome:
    """A record whose role is not among `may_change` is set aside."""
    store, record = services.store, finding.record
    owner = store.inspector.owner_of(record)
    if finding.role is None:
        fate = Fate.WAITS
    elif finding.role not in may_change:
        store.reports.report([finding.found_in], "aside")
        fate = Fate.SET_ASIDE
    elif finding.role is Role.SOURCE:
        store.repairs.discard(finding, services.clock())
        store.reports.forget([finding.found_in])
        fate = Fate.DISCARDED
    else:
        store.repairs.mend(finding, services.clock())
        fate = Fate.MENDED
    # An anonymous game's id is the right to play it, so the log has only its beginning.
    shown = re.sub(r"(\w{12})\w{22}\b", r"\1*", record.key)
    log.warning(fate.value, kind=finding.kind.name, key=shown, **owner)
    return Outcome(finding, owner, fate)
