"""Plain figures to show beside the ratings: win rates, head-to-head results, and luck in wins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import sqrt

from arena.stats.estimate import Z_95, Estimate
from arena.stats.moments import Moments
from arena.stats.ratings import Bot
from arena.stats.tally import FIRST_SCALE, Tally

_PARTS = FIRST_SCALE**2
"""A win in parts that any number of pairs of seats can share exactly."""
_FEWEST_TO_ADJUST = 10
"""Fewer games cannot show how much luck counts."""


@dataclass(frozen=True)
class HeadToHead:
    """One bot's results against another, in the games that both played."""

    games: int
    wins: int
    losses: int
    forfeits: int = 0
    """The further games that it forfeited unplayed."""

    @property
    def rate(self) -> Estimate | None:
        """Its share of the games that either of the two won, or that it forfeited."""
        return win_rate(self.wins, self.wins + self.losses + self.forfeits)


def win_rate(wins: int, games: int) -> Estimate | None:
    """The share of wins with Wilson's interval, or None without games."""
    return _wilson(wins / games, games) if games else None


def adjusted_win_rate(tally: Tally, at: int) -> Estimate:
    """One bot's win rate in one match, less its luck. The games that it forfeited count as lost.

    It rests on this match alone, so no other entry can move it. It is rounded as it is shown, since a
    threshold is compared with it. The interval is Wilson's, for as many plain games as would be as precise.
    """
    games, wins = tally.games + tally.unplayed_forfeits(at), tally.wins[at]
    if tally.games < _FEWEST_TO_ADJUST or wins in (0, tally.games):
        plain = _wilson(wins / games, games)
        return replace(plain, value=round(plain.value, 4))
    raw, adjusted = (Moments.of([tally], places=False, luck=luck) for luck in (False, True))
    before, after = (each.products[0, at, at] - each.scores[0, at] ** 2 / games for each in (raw, adjusted))
    share = min(max((wins - float(adjusted.luck[0, at])) / games, 0.0), 1.0)
    # Two degrees of freedom went into the mean and the slope.
    return _wilson(round(share, 4), (games - 2) * float(before / after))


def _wilson(share: float, games: float) -> Estimate:
    pull = Z_95**2 / games
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, 0.0 if share == 0 else middle - reach, 1.0 if share == 1 else middle + reach)


def within_noise(wins: int, other_wins: int) -> bool:
    """Whether these wins are too close to call."""
    rate = win_rate(wins, wins + other_wins)
    return rate is None or rate.covers(0.5)


def head_to_head(
    matches: Iterable[tuple[Sequence[Bot], Tally]], *, places: bool = False
) -> dict[tuple[Bot, Bot], HeadToHead]:
    """Every pair that has met, both ways round. With `places`, to finish ahead of the other is to win.

    A bot that fills several seats counts as their mean, or it would win by numbers.
    """
    games: Counter[tuple[Bot, Bot]] = Counter()
    wins: Counter[tuple[Bot, Bot]] = Counter()
    forfeits: Counter[tuple[Bot, Bot]] = Counter()
    for lineup, tally in matches:
        held = {bot: [at for at, other in enumerate(lineup) if other == bot] for bot in lineup}
        for a, b in permutations(held, 2):
            won = [tally.ahead[i][j] if places else tally.wins[i] for i in held[a] for j in held[b]]
            games[a, b] += tally.games
            wins[a, b] += sum(won) * _PARTS // len(won)
            if tally.unplayed:
                forfeits[a, b] += tally.unplayed_forfeits(held[a][0])
    return {
        (a, b): HeadToHead(count, round(wins[a, b] / _PARTS), round(wins[b, a] / _PARTS), forfeits[a, b])
        for (a, b), count in games.items()
        if count
    }


def luck_in_wins(matches: Iterable[tuple[Sequence[Bot], Tally]]) -> dict[Bot, float]:
    """Each bot's extra wins from lucky cards. Bad luck is negative."""
    by_size: defaultdict[int, list[tuple[Sequence[Bot], Tally]]] = defaultdict(list)
    for lineup, tally in sorted(matches, key=lambda match: (repr(match[0]), match[1].products)):
        if tally.games:
            by_size[tally.seats].append((lineup, tally))
    luck: defaultdict[Bot, float] = defaultdict(float)
    for batch in by_size.values():
        removed = Moments.of([tally for _, tally in batch], places=False, luck=True).luck
        for (lineup, _), row in zip(batch, removed.tolist(), strict=True):
            for bot, wins in zip(lineup, row, strict=True):
                luck[bot] += wins
    return dict(luck)
