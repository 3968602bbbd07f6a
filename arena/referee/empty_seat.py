"""The place of a bot that has given its match up, at a table where the others play on."""

from arena.referee.game import RefereedGame


class EmptySeat:
    """Each of its decisions is a crash, so the games are those of a bot that dies at its first turn."""

    failed_start = None

    def __init__(self, reason: str, tables: int) -> None:
        self.waiting: list[RefereedGame] = []
        self.tables = tables
        self._cause = f"The bot had forfeited the match. {reason}"

    def decide(self, oldest: RefereedGame) -> list[RefereedGame]:
        games, self.waiting = self.waiting, []
        for game in games:
            game.punish_absence(self._cause)
        return games

    def on_game_over(self, game: RefereedGame, seat: int, last: bool) -> None:
        """Nobody is there to tell."""
