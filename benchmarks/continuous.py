"""Whether `continuous` orders bots sooner than a round robin, and whether its intervals stay honest.

The scheduler and the fit are the real ones. The games are drawn from the bots' known strengths.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import combinations, product
from pathlib import Path

import numpy as np

from arena.config.ladder import LadderConfig
from arena.config.settings import Settings
from arena.config.stages import Kind, Stage
from arena.formats.plan import plan_ladder
from arena.formats.types import Entrant
from arena.record.identity import MatchKey, Version
from arena.stats.moments import Floats
from arena.stats.ratings import ELO, fit
from arena.stats.tally import Tally
from benchmarks._simulated import simulate

BOTS = 16
SPREAD_ELO = 30
FIELDS = 500
BUDGETS = (90_000, 100_000, 120_000)

Results = dict[MatchKey, Tally]
Play = Callable[[Floats, int], Tally]

_FIELD = [Version(str(number)) for number in range(BOTS)]


def misordered(kind: Kind, fields: int, budgets: Sequence[int]) -> Floats:
    """The pairs of bots in the wrong order, for each field after each number of games in all."""
    counts = np.empty((fields, len(budgets)))
    for field in range(fields):
        rng = np.random.default_rng(field)
        truth = rng.normal(scale=SPREAD_ELO, size=BOTS)
        for at, results in enumerate(_run(Stage(kind), 2, truth, _duel(rng), budgets)):
            ratings = fit((key.lineup, tally) for key, tally in results.items())
            rated = ratings.values[[ratings.index[bot] for bot in _FIELD]]
            pairs = combinations(range(BOTS), 2)
            counts[field, at] = sum((rated[a] < rated[b]) != (truth[a] < truth[b]) for a, b in pairs)
    return counts


def coverage(fields: int, seats: int, games: int, *, luck: bool) -> float:
    """The share of 95% intervals that hold the truth after 120 matches of `games` games."""
    hits = 0
    for field in range(fields):
        rng = np.random.default_rng(field)
        truth = rng.normal(scale=SPREAD_ELO, size=BOTS)
        stage = Stage("continuous", games)
        (results,) = _run(stage, seats, truth - truth.mean(), _race(rng, luck), [120 * games])
        ratings = fit((key.lineup, tally) for key, tally in results.items())
        for bot, strength in zip(_FIELD, truth - truth.mean(), strict=True):
            hits += (rating := ratings.get(bot)) is not None and rating.covers(strength)
    return hits / (fields * BOTS)


def _run(stage: Stage, seats: int, truth: Floats, play: Play, budgets: Sequence[int]) -> Iterator[Results]:
    """The results as each budget is spent. Its last matches share what is left of it, as under `--for`."""
    ladder = LadderConfig(Path(), settings=Settings(seats=seats), stages=(stage,))
    entrants = [Entrant(*bot) for bot in _FIELD]
    results: Results = {}
    memory, spent = "", 0
    for budget in budgets:
        while spent < budget:
            plan = plan_ladder(ladder, entrants, results, memory, datetime.now(UTC))
            memory = plan.memory
            missing = {
                key: games - (results[key].games if key in results else 0) for key, games in plan.matches
            }
            wanted, left = sum(missing.values()), budget - spent
            for key, games in missing.items():
                tally = play(
                    truth[[int(bot.name) for bot in key.lineup]], min(games, -(-games * left // wanted))
                )
                results[key] = results[key] + tally if key in results else tally
                spent += tally.games
        yield results


def _duel(rng: np.random.Generator) -> Play:
    def play(ratings: Floats, games: int) -> Tally:
        wins = rng.binomial(games, 1 / (1 + np.exp((ratings[1] - ratings[0]) / ELO)))
        return Tally.of_places([[1, 2], [2, 1]], times=[wins, games - wins])

    return play


def _race(rng: np.random.Generator, luck: bool) -> Play:
    return lambda ratings, games: simulate(rng, ratings, games, luck)


def main() -> None:
    print(f"{FIELDS} fields of {BOTS} bots, strengths normal with SD {SPREAD_ELO} Elo")
    print("format       games in all  misordered pairs of 120 (± standard error)")
    runs: tuple[tuple[Kind, Sequence[int]], ...] = (("round_robin", BUDGETS[-1:]), ("continuous", BUDGETS))
    for kind, budgets in runs:
        for budget, counts in zip(budgets, misordered(kind, FIELDS, budgets).T, strict=True):
            print(
                f"{kind:11}  {budget:12,}  {counts.mean():.2f} ± {counts.std() / FIELDS**0.5:.2f}", flush=True
            )
    print("seats  games in all  95% intervals that hold the truth: plain, and luck-adjusted")
    for seats, games in product((2, 4), (100, 1000)):
        plain, adjusted = (coverage(FIELDS, seats, games, luck=luck) for luck in (False, True))
        print(f"{seats:5}  {120 * games:12,}  {plain:.1%}  {adjusted:.1%}", flush=True)
