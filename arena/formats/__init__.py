"""The formats: each chooses the next matches from the results so far, with no I/O. See docs/formats.md."""
