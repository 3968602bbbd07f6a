"""How one match of a Swiss or knockout round ends."""

from collections.abc import Sequence
from dataclasses import replace

from arena.formats.group import Group
from arena.formats.types import Pairing
from arena.record.identity import Version
from arena.stats.rates import within_noise
from arena.stats.tally import Tally
from arena.text import plural


class Outcome:
    """Finishing the match decides, and then raw wins, better places, fewer faults and the better seed.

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
            if (tally.forfeits[at] == tally.finished if complete else group.misses(bot, meeting))
        }
        """Those that had left the ladder, or never started."""
        self.unfinished = self.missing | {bot for at, bot in enumerate(lineup) if tally.forfeits[at]}
        present = [bot for bot in bots if bot not in self.missing]
        cut_short = tally.unplayed > 0 and tally.forfeits.count(0) > 1
        self.legacy = bool(self.missing) and (cut_short or not group.legacy_absent.isdisjoint(self.missing))
        """Whether release 0.1.0 left it unplayed because of a missing bot."""
        self.walkover = len(present) < 2 or self.legacy
        self._barred = not complete and group.teammates(present) > 0
        self.decided = complete or self._barred or self.walkover
        self.results = {
            bot: (bot not in self.missing, bot not in self.unfinished, self.wins[bot]) for bot in lineup
        }
        """What counts before any tie-break."""
        self._tie_breaks = {
            bot: (sum(tally.ahead[at]), -sum(tally.faults[at])) for at, bot in enumerate(lineup)
        }
        self.order = sorted(bots, key=group.bots.index)
        if self.decided:
            self.order.sort(key=lambda bot: (self.results[bot], self._tie_breaks[bot]), reverse=True)

    def pairing(self, through: int) -> Pairing:
        """The pairing to show, if its best `through` bots have won."""
        bots, wins = tuple(self.order), tuple(self.wins[bot] for bot in self.order)
        if not self.decided:
            return Pairing(bots, wins, self.games, decided=False)
        played = not (self.walkover or bots[through] in self.unfinished or self._barred)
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
        first, second = (self.results[bot] for bot in self.order[:2])
        if not self.decided or first != second:
            return pairing
        remark = "tied, since team-mates may not meet" if self._barred else "tied"
        return replace(
            pairing, through=(), within_noise=False, remark="walkover" if self.walkover else remark
        )

    def _remark(self, last_in: Version, first_out: Version) -> str:
        if self.walkover:
            return "walkover"
        if self._barred:
            return "by seed, since team-mates may not meet"
        remarks = [plural(len(self.unfinished), "bot") + " did not finish"] if self.unfinished else []
        if self.results[last_in] == self.results[first_out]:
            ways = zip(
                ("places", "fewer faults"),
                self._tie_breaks[last_in],
                self._tie_breaks[first_out],
                strict=True,
            )
            remarks.append(
                f"tied on wins: by {next((way for way, one, other in ways if one != other), 'seed')}"
            )
        return "; ".join(remarks)
