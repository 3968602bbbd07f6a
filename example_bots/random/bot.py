from arena_sdk import Bot, Move, Turn


class Eager(Bot):
    """Plays any card that fits, and draws only when it must."""

    def play(self, turn: Turn) -> Move:
        return self.rng.choice(turn.plays) if turn.plays else turn.default
