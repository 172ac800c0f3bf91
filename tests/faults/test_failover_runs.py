"""Short runs on replicated stores, with replicas awaited and only the faults that a single Redis lacks."""

import pytest

from tests.faults import audit
from tests.faults.injuries import kill_a_primary_whose_replica_is_behind, move_slots, plan_a_failover
from tests.faults.run import FaultRun

FAILOVERS = (plan_a_failover, kill_a_primary_whose_replica_is_behind)


@pytest.mark.parametrize(
    ("topology", "faults"), [("sentinel", FAILOVERS), ("cluster", (*FAILOVERS, move_slots))]
)
def test_nothing_is_lost_or_doubled(tmp_path, topology, faults):
    with FaultRun(tmp_path, 1, topology, lifetime=4) as run:
        run.play(faults, actions=1200, faults=len(faults), seconds=300)
        assert run.counts["reply: 503"] > 0
        compared = {check: check(run) for check in audit.CHECKS}
    assert compared[audit.every_acknowledged_action_is_there_exactly_once] >= 1200
