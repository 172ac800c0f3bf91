"""Records to bytes and back. Each kind of record has its own format number."""
