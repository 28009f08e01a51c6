"""What the tests, the benchmarks and training share. The site imports none of it."""
