"""Which tests `make test` leaves to `make test-all`, and which ones CI repeats on a cluster."""

import pytest

# These get the marker `slow`, which a single test may also be given where it is written.
SLOW = (
    "tests/client/test_examples.py::test_a_typescript_program",
    "tests/compatibility/",
    "tests/damage/test_every_kind.py",
    "tests/faults/",
    "tests/runtime/test_backup.py",
    "tests/runtime/test_disk.py",
    "tests/runtime/test_installs.py",
    "tests/runtime/test_nginx.py",
    "tests/runtime/test_outages.py",
    "tests/runtime/test_rebuild_after_failover.py",
    "tests/store/test_failovers.py",
    "tests/store/test_replicas.py",
    "tests/store/test_scans.py",
    "tests/test_contract.py",
    "tests/web/",
)
SHARED_REDIS_FIXTURES = {"redis_url", "server"}


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)
    if SHARED_REDIS_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.shared_redis)
