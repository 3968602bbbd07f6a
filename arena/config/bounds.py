"""The limits on arguments, which the CLI and the API share. It imports nothing, to keep the help quick."""

MAX_MATCH_GAMES = 1_000_000_000
MAX_WORKERS = 1024
MAX_PAGE_SIZE = 10_000
MAX_FIELD = 20
