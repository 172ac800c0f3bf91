"""Deals and verdicts that came from outside the project. They are not part of it, so tests may skip."""

import json
from pathlib import Path

import pytest

ORACLE = Path(__file__).parents[3] / "shared" / "oracle"


def oracle(name):
    path = ORACLE / f"{name}.jsonl"
    if not path.exists():
        pytest.skip(f"the outside reference data ({name}.jsonl) is not beside this checkout")
    return [json.loads(line) for line in path.read_text().splitlines()]
