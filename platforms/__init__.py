"""Builds other machines, and plays on them. `make platforms` runs it."""
