"""The one way in for every bot: typed paths, course exports, rosters, listed bots and qualifiers."""
