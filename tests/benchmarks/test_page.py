"""What a run does to the page of figures."""

from dataclasses import replace

import pytest

from benchmarks import batches, moves
from benchmarks.harness.effort import FULL
from benchmarks.harness.page import NAMES, NOT_MEASURED, measure, write
from benchmarks.harness.report import Goal, Section
from benchmarks.harness.wrk import FailedRunError


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Both benchmarks have been measured before. Now `moves` gives a figure, and `batches` fails."""

    def fail(_effort):
        raise FailedRunError

    monkeypatch.setattr(moves, "run", lambda _: Section("New.", ["target"], [[Goal(most=1).judge(2)]]))
    monkeypatch.setattr(batches, "run", fail)
    write(tmp_path / "page.md", "an abacus.", {"moves": "Old moves.", "batches": "Old batches."})
    return tmp_path / "page.md"


def test_a_run_replaces_its_own_section_and_others_keep_their_machine(page):
    for _ in range(2):
        assert measure(["batches", "moves"], FULL, page) == ["batches"]
        text = page.read_text()
        assert "## Moves\n\nNew.\n\n| target |\n|---|\n| at most 1: **missed** |\n\n## " in text
        assert "## Batches\n\nOld batches.\n\nMeasured on an abacus.\n\n## " in text
        assert (text.count("abacus"), text.count(NOT_MEASURED)) == (1, len(NAMES) - 2)


def test_a_quick_or_failed_run_leaves_the_page_alone(page):
    before = page.read_text()
    assert measure(["moves"], replace(FULL, quick=True), page) == []
    assert measure(["batches"], FULL, page) == ["batches"]
    assert page.read_text() == before
