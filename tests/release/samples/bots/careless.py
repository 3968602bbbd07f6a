from arena_sdk import Bot


class Careless(Bot):
    """Makes any legal move, forgets to call UNO, and now and then has no move at all."""

    calls_uno = False

    def play(self, turn):
        if self.rng.random() < 0.04:
            self.log("no idea")
            return None
        return self.rng.choice(turn.plays if turn.plays and self.rng.random() < 0.8 else turn.legal)
