class StartError(Exception):
    """One line that says what stands in the way, and what to do about it."""
