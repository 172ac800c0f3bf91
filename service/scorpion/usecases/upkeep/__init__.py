"""Work that follows requests: the outbox, the sweep, rebuilding and retention."""
