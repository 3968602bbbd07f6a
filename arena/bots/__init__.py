"""Bots as frozen packages: finding, reading and checking them, without ever running their code."""
