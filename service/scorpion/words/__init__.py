"""The sentences that players read, each with a stable code and values for translating it."""
