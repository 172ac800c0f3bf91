"""Apps, their players and their feeds."""
