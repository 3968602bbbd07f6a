"""Standings, bot pages and game lists as plain values, for every kind of output."""
