"""How one match of a Swiss or knockout round ends."""

from collections.abc import Sequence
from dataclasses import replace

from arena.formats.group import Group
from arena.formats.types import Pairing
from arena.record.identity import Version
from arena.stats.rates import within_noise
from arena.stats.tally import Tally


class Outcome:
    """Raw wins decide, and then better places, fewer faults and the better seed.

    Nothing is decided before the last game, so the order in which games end cannot matter.
    """

    def __init__(self, group: Group, bots: Sequence[Version], meeting: int) -> None:
        self.match = group.match(bots, meeting)
        lineup = self.match.key.lineup
        tally = group.results.get(self.match.key) or Tally.empty(len(bots))
        complete = tally.finished >= self.match.games
        self.games = tally.finished
        self.wins = {bot: tally.wins[at] + tally.walkovers[at] for at, bot in enumerate(lineup)}
        self.missing = {
            bot
            for at, bot in enumerate(lineup)
            if (tally.forfeits[at] == tally.finished if complete else bot in group.absent)
        }
        """Those that had left the ladder, or never started."""
        self._barred = not complete and group.teammates(bots) > 0
        self.decided = complete or self._barred or bool(self.missing)
        self._merits = {
            bot: (bot not in self.missing, self.wins[bot], sum(tally.ahead[at]), -sum(tally.faults[at]))
            for at, bot in enumerate(lineup)
        }
        self.order = sorted(bots, key=group.bots.index)
        if self.decided:
            self.order.sort(key=self._merits.__getitem__, reverse=True)

    def pairing(self, through: int) -> Pairing:
        """The pairing to show, if its best `through` bots have won."""
        bots, wins = tuple(self.order), tuple(self.wins[bot] for bot in self.order)
        if not self.decided:
            return Pairing(bots, wins, self.games, decided=False)
        played = not (self.missing or self._barred)
        return Pairing(
            bots,
            wins,
            self.games,
            decided=True,
            through=bots[:through],
            within_noise=played and within_noise(wins[through - 1], wins[through]),
            remark=self._remark(bots[through - 1], bots[through]),
        )

    def pairing_without_tie_breaks(self) -> Pairing:
        """The pairing to show where tied bots share the points, and nobody wins."""
        pairing = self.pairing(through=1)
        first, second = (self._merits[bot][:2] for bot in self.order[:2])
        if not self.decided or first != second:
            return pairing
        remark = "tied, since team-mates may not meet" if self._barred else "tied"
        return replace(pairing, through=(), within_noise=False, remark="walkover" if self.missing else remark)

    def _remark(self, last_in: Version, first_out: Version) -> str:
        if self.missing:
            return "walkover"
        if self._barred:
            return "by seed, since team-mates may not meet"
        reasons = ("walkover", "", "tied on wins: by places", "tied on wins: by fewer faults")
        for reason, one, other in zip(reasons, self._merits[last_in], self._merits[first_out], strict=True):
            if one != other:
                return reason
        return "tied on wins: by seed"
