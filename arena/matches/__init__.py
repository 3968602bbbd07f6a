"""All that needs no ladder: a single match, and a comparison of two bots."""
