"""Search, hints and review. Pure."""
