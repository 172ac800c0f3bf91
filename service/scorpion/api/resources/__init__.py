"""What a caller can reach: a module for each resource, with its schemas."""
