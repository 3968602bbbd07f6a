"""When a bot has hung or died so often that it gives its match up."""

from collections.abc import Mapping, Sequence

MAX_FAILURES = 5

Losses = Mapping[int, Sequence[str]]
"""The causes of each bot's hangs and deaths in one game, by its position. Each completes "it ..."."""


class Failures:
    """It is shown games in the order of their numbers, so timing cannot change where a bot gives up."""

    def __init__(self, counts: Mapping[int, int] | None = None) -> None:
        self.counts = dict(counts or {})
        """Each bot's hangs and deaths since its last clean game, by its position."""

    def count(self, seating: Sequence[int], decisions: Sequence[int], losses: Losses) -> dict[int, str]:
        """Returns the bots that give up after this game, each with the reason."""
        given_up = {}
        for position, asked in zip(seating, decisions, strict=True) if losses or self.counts else ():
            if causes := losses.get(position):
                self.counts[position] = self.counts.get(position, 0) + len(causes)
                if self.counts[position] >= MAX_FAILURES:
                    given_up[position] = (
                        f"It hung or died {MAX_FAILURES} times without a clean game. "
                        f"The last time, it {causes[-1]}."
                    )
            elif asked:
                self.counts.pop(position, None)
        return given_up
