"""Entrants who keep resubmitting: plain bots, and one whose requirement meets an index that is down."""

import time
from collections import Counter
from collections.abc import Generator
from itertools import cycle
from random import Random

from benchmarks._soak.index import OUTAGES, PACKAGE, REFUSED, Index
from benchmarks._soak.league import League
from benchmarks._soak.tasks import Task, sleep, wait_for

_PLAIN = ("Otter", "Heron")
_NEEDY = "Newt"
_PAUSE_SECONDS = 15
_SHORTEST_OUTAGE, _LONGEST_OUTAGE = 10.0, 60.0


def resubmit(league: League, rng: Random, seconds: float) -> Task:
    end = time.monotonic() + seconds
    for name in cycle(_PLAIN):
        yield from sleep(min(rng.uniform(0, _PAUSE_SECONDS), end - time.monotonic()))
        if time.monotonic() >= end:
            return
        versions = yield from league.submit(league.write_bot(name), check=rng.random() < 0.5)
        yield from league.await_games(versions)


class Outages:
    def __init__(self, league: League, index: Index, rng: Random) -> None:
        self._league = league
        self._index = index
        self._rng = rng
        self.felt: Counter[str] = Counter()
        """The outages that are known to have held up a build by the run."""

    def cause(self, seconds: float) -> Task:
        end = time.monotonic() + seconds
        longest = min(max(_SHORTEST_OUTAGE, seconds / 3), _LONGEST_OUTAGE)
        for outage in cycle(self._rng.sample(OUTAGES, len(OUTAGES))):
            yield from self._spell(outage, self._rng.uniform(_SHORTEST_OUTAGE, longest))
            if time.monotonic() + longest >= end:
                return

    def _spell(self, outage: str, seconds: float) -> Task:
        """The index goes down as soon as `submit` has pinned the requirement, before the run can fetch it."""
        league, index = self._league, self._index
        bot = league.write_bot(_NEEDY, at_import=f"import {PACKAGE}")
        (bot / "requirements.txt").write_text(index.publish())
        versions = yield from league.submit(bot, check=False)
        index.go_down(outage)
        league.say(f"the index is down: {outage}")
        games = len(league.ledger.games)
        if (yield from self._await_failed_fetch()):
            self.felt[outage] += 1
        yield from sleep(seconds)
        index.come_back()
        league.say(f"the index is back; {len(league.ledger.games) - games:,} games were stored meanwhile")
        yield from league.await_games(versions)

    def _await_failed_fetch(self) -> Generator[None, None, bool]:
        index = self._index
        if index.outage != REFUSED:
            before = index.turned_away
            return (yield from wait_for(lambda: index.turned_away > before, _LONGEST_OUTAGE))
        # The index sees nothing of a refused connection, so this waits for a pip to come and go.
        pips = yield from wait_for(self._league.pips, _LONGEST_OUTAGE)
        return bool(pips and (yield from wait_for(lambda: pips - self._league.pips())))
