from arena_sdk import Bot


class Crasher(Bot):
    def play(self, turn):
        if self.rng.random() < 0.03:
            raise KeyError("plan")
        return turn.plays[0] if turn.plays else turn.default
