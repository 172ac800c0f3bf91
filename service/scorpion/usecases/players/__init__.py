"""Players, their tokens and their devices."""
