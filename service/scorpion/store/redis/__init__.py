"""Reaching Redis. Nothing here knows what is stored in it."""
