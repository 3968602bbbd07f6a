"""Chooses the next games, has them played, and stores the results."""
