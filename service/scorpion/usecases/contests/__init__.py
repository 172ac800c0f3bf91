"""Leaderboards and tournaments."""
