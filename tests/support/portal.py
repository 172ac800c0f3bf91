"""examples/portal, as a process."""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from tests.support.processes import site_on

PORTAL = Path(__file__).parents[2] / "examples/portal/portal.py"


def zone_at_noon():
    """Where no day ends during a test."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


def portal_on(port, server, key, folder):
    """Gives its address. Its database is in the folder."""
    options = ["--scorpion", server.url, "--port", str(port), "--time-zone", zone_at_noon()]
    return site_on(port, [sys.executable, PORTAL, *options], folder, os.environ | {"PORTAL_KEY": key})
