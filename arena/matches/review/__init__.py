"""Finds where a bot disagrees with a reference, and measures what each habit costs it."""
