"""The parts of `benchmarks.live`."""
