"""Bots as immutable packages: finding, reading and checking them, without ever running their code."""
