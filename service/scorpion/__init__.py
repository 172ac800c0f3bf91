"""Scorpion solitaire as a service. `scorpion.client` and `scorpion.gym` are public; the rest is private."""
