class StartError(Exception):
    """One line that says what stands in the way, and what to do about it."""


def how_it_ended(status: int) -> str:
    """From a process's return code."""
    return f"it exited with status {status}" if status >= 0 else f"it was ended by signal {-status}"
