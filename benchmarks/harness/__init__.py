"""What the benchmarks share: servers, games, the load generator and the tables."""
