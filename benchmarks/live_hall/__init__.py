"""The parts of `benchmarks.live`, some of which `benchmarks.scoring` borrows."""
