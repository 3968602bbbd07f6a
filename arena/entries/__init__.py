"""Admits bots from every source: typed paths, course exports, rosters, listed bots and qualifiers."""
