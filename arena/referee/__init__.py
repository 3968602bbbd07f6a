"""Streams, clocks and restarts: all between the engine and a bot."""
