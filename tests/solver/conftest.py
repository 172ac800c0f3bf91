import pytest

from scorpion.solver import backend


@pytest.fixture
def interpreted(monkeypatch):
    """As on a machine with no compiler. It also lets a test call the functions that compile to C."""
    monkeypatch.setattr(backend, "core", backend.interpreted)
