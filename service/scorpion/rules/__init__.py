"""The card game: pure, immutable, standard library only."""
