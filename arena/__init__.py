"""All that an organiser runs. `arena.api` is public, and every other package is private."""
