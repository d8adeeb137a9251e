"""Measurements, each run as `python3 run.py -m benchmarks.NAME`. See docs/performance.md."""
