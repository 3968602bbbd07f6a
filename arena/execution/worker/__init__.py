"""Plays blocks of games on warm sandboxes. It knows no store and no terminal."""
