"""Frozen bot packages, and the folders and archives that they come from."""
