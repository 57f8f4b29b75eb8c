"""Timings beside peers and floors. Run them with `python -m benchmarks`."""
