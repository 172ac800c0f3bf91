"""A typed client for the Scorpion service."""
