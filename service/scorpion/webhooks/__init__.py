"""Signing, safe delivery and retries."""
