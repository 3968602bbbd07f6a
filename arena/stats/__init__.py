"""Ratings and tests, as pure numbers."""
