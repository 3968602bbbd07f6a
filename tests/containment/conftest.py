from tests.sandbox.traces import runs

__all__ = ["runs"]

# With --doctest-modules, pytest would import the bots, and so run them on the host.
collect_ignore = ["bots", "raw.py"]
