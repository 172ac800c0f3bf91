"""The solver alone, with no server. Times are CPU times."""
