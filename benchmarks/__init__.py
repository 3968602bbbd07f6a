"""Benchmarks and simulations. `make bench` runs those for speed, and `make bench ONLY=NAME` any one."""
