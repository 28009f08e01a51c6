"""Measurements of strength, speed and resilience. docs/benchmarks.md has the figures."""
