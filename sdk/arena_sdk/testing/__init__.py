"""Tries bots in this process, with no sandbox: on one written position, or over many games."""

from arena_sdk.testing.bots import load_bot
from arena_sdk.testing.games import Score, play_games
from arena_sdk.testing.positions import ask, turn_at

__all__ = ["Score", "ask", "load_bot", "play_games", "turn_at"]
