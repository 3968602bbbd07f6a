"""The organiser's tools. `arena.api` is public, and every other package is private."""
