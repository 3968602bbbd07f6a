"""Reads a replay, and plays its game again with no seed. Private: `learn.turns` and the arena share it."""
