"""How many tables a bot can be given at once."""

_BATCH_SECONDS = 0.05
"""Enough to make the cost of a message small, and little enough that a block still ends soon."""
_TRANSIT_SECONDS = 0.02
_LEAST_SECONDS = 1e-6
_TABLES_A_GAME = 4
_OPEN_DECISIONS = 50_000
"""Keeps the memory and the messages small where games are very long."""
_MEMORY = 0.8


class TableLimit:
    """It starts at one table, and grows with each finished game for as long as the bot is quick."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._turns = 0.0
        self._games = 0
        self._decisions = 0

    def answered(self, turns: int, charged: float, claimed: float) -> None:
        """A round trip costs the same for any batch, so that much of a claim is believed."""
        seconds = min(charged, max(claimed, charged - _TRANSIT_SECONDS, _LEAST_SECONDS))
        self._turns = _MEMORY * self._turns + turns
        self._seconds = _MEMORY * self._seconds + seconds

    def finished(self, decisions: int) -> None:
        self._games += 1
        self._decisions += decisions

    @property
    def tables(self) -> int:
        if not (self._seconds and self._decisions):
            return 1
        by_speed = int(_BATCH_SECONDS * self._turns / self._seconds)
        by_length = _OPEN_DECISIONS * self._games // self._decisions
        return max(1, min(1 + _TABLES_A_GAME * self._games, by_speed, by_length))
