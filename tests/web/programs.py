import os
import shutil

import pytest


def find_program(name):
    """Its path. Without it a test is skipped, except in CI."""
    path = shutil.which(name)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"there is no {name} on PATH")
    return path
