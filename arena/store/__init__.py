"""A ladder's bots and games, in SQLite."""
