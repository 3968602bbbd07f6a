"""In each round, bots with about equal points meet. Nobody is knocked out."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations

from arena.config.stages import Stage
from arena.formats.group import DrawnMatches, Format, Group
from arena.formats.outcome import Outcome
from arena.formats.seeding import keep_apart, pair_off
from arena.formats.types import UNFINISHED, Place, Round
from arena.record.identity import Version

# What a pairing avoids most comes first.
_TEAMMATES, _UNFAIR_BYE, _REMATCH = 10**8, 10**4, 1


class Swiss(Format):
    def __init__(self, group: Group) -> None:
        super().__init__(group)
        self.matches = []
        self.rounds: list[Round] = []
        self._points = dict.fromkeys(group.bots, Fraction(0))
        self._met: defaultdict[Version, Counter[Version]] = defaultdict(Counter)
        self._wins: Counter[Version] = Counter()
        self._games: Counter[Version] = Counter()
        self._byes: Counter[Version] = Counter()
        self._gone: set[Version] = set()
        self._length = _rounds(group.stage, len(group.bots))
        self._unfinished: set[Version] = set()
        self._left = {bot: number for bot, number in group.fixtures.left if bot in group.absent}
        while len(self.rounds) < self._length and not self.matches:
            self._leave_out_absent(len(self.rounds) + 1)
            if self._playing < group.seats:
                break
            self._play_round()
        self.fixtures = DrawnMatches(left=tuple(sorted(self._left.items())), rounds=len(self.rounds))

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        return _rounds(stage, bots) * (bots // seats) * stage.games

    def games_left(self) -> int:
        lineups = (self._length - len(self.rounds)) * (self._playing // self.group.seats)
        return super().games_left() + lineups * self.group.stage.games

    def ranking(self) -> list[Place]:
        order = sorted(self._standings(), key=self._unfinished.__contains__)
        return [
            Place(bot, rank, self._detail(bot), float(self._points[bot]), unfinished=bot in self._unfinished)
            for rank, bot in enumerate(order, 1)
        ]

    @property
    def _playing(self) -> int:
        return len(self.group.bots) - len(self._gone)

    def _standings(self) -> list[Version]:
        """By points, the opponents' points (Buchholz), the share of games won, and the seed."""

        def merit(bot: Version) -> tuple[Fraction, Fraction, float]:
            return self._points[bot], self._buchholz(bot), self._wins[bot] / max(1, self._games[bot])

        return sorted(self.group.bots, key=merit, reverse=True)

    def _buchholz(self, bot: Version) -> Fraction:
        return sum((self._points[other] * times for other, times in self._met[bot].items()), Fraction(0))

    def _detail(self, bot: Version) -> str:
        points, opponents = (
            f"{round(float(value), 2):g}" for value in (self._points[bot], self._buchholz(bot))
        )
        detail = f"{points} {'point' if points == '1' else 'points'}, opponents {opponents}"
        return f"{detail}; {UNFINISHED}" if bot in self._unfinished else detail

    def _leave_out_absent(self, number: int) -> None:
        """A round that has been drawn stays as it is."""
        drawn = self.group.fixtures.rounds
        if drawn is not None and number > drawn:
            self._left = dict.fromkeys(self.group.absent.intersection(self.group.bots), number) | self._left
        self._gone |= {bot for bot, first in self._left.items() if first <= number}

    def _play_round(self) -> None:
        lineups, byes = self._pair()
        outcomes = [Outcome(self.group, lineup, len(self.rounds) + 1) for lineup in lineups]
        pairings = tuple(outcome.pairing_without_tie_breaks() for outcome in outcomes)
        self.rounds.append(Round(f"Round {len(self.rounds) + 1}", pairings, tuple(byes)))
        self.matches = [outcome.match for outcome in outcomes if not outcome.decided]
        if self.matches:
            return
        for outcome in outcomes:
            self._score(outcome)
        for bot in byes:
            self._byes[bot] += 1
            # With more seats several bots sit out each round, and a win for each would decide the event.
            self._points[bot] += 1 if self.group.seats == 2 else Fraction(1, 2)

    def _pair(self) -> tuple[list[list[Version]], list[Version]]:
        seats = self.group.seats
        order = [bot for bot in self._standings() if bot not in self._gone]
        count, spare = divmod(len(order), seats)
        byes = sorted(order, key=self._byes.__getitem__, reverse=True)[::-1][:spare]
        seated = [bot for bot in order if bot not in byes]
        if self.rounds:
            lineups = [seated[start : start + seats] for start in range(0, len(seated), seats)]
        else:
            lineups = [seated[lineup::count] for lineup in range(count)]
        fewest_byes = min(self._byes[bot] for bot in order)

        def cost(bots: list[Version]) -> int:
            if bots is byes:
                return _UNFAIR_BYE * sum(self._byes[bot] - fewest_byes for bot in bots)
            rematches = sum(self._met[one][other] for one, other in combinations(bots, 2))
            return _TEAMMATES * self.group.teammates(bots) + _REMATCH * rematches

        keep_apart([*lineups, byes], cost)
        if seats == 2 and any(map(cost, lineups)):
            lineups = pair_off([bot for bot in order if bot not in byes], cost) or lineups
        return lineups, byes

    def _score(self, outcome: Outcome) -> None:
        """A bot gets the share of its rivals that won fewer games. One that won as many counts half."""
        results = outcome.results
        for bot, other in permutations(outcome.order, 2):
            self._met[bot][other] += 1
            if bot not in outcome.missing:
                halves = (results[bot] > results[other]) + (results[bot] >= results[other])
                self._points[bot] += Fraction(halves, 2 * (self.group.seats - 1))
        if not outcome.walkover:
            self._wins.update(outcome.wins)
            self._games.update(dict.fromkeys(outcome.order, outcome.games))
        self._gone |= outcome.missing
        self._unfinished |= outcome.unfinished


def _rounds(stage: Stage, bots: int) -> int:
    """Unless given, as many as a two-seat knockout would take."""
    return stage.rounds or max(0, bots - 1).bit_length()
