import pytest

from scorpion.solver import build


@pytest.fixture
def interpreted(monkeypatch):
    """As on a machine with no compiler. It also lets a test call the functions that compile to C."""
    monkeypatch.setattr(build, "core", build.interpreted)
