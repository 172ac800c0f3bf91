"""The measurements behind docs/internals/benchmarks.md: `python -m benchmarks --help`."""
