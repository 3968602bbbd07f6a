"""Games in which a reference bot is asked what it would do in the first bot's place."""
