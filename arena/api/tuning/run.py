"""One run of `tune`: it shares the time between the search and the comparison, saves, and shows progress."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.api.progress import Reporter
from arena.config.bounds import MAX_MATCH_GAMES
from arena.errors import BadArgument
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool.interface import Pool
from arena.matches.spec import MatchSpec
from arena.matches.tune.evaluation import Evaluation
from arena.matches.tune.generations import Budget, Generations
from arena.matches.tune.search import Search
from arena.matches.tune.space import Space
from arena.matches.tune.state_file import SavedSearch
from arena.matches.tune.verdict import final_test
from arena.report.comparison import Comparison
from arena.report.comparison_text import describe_progress
from arena.report.progress import rough_time, summary
from arena.report.tuning import Tuning
from arena.text import plural, some_of

_COMPARISON_SHARE = 0.2
_SHORT_COMPARISON_SHARE, _SHORT_COMPARISON_SECONDS = 0.35, 10.0
"""A short run gives it more, since its sandboxes take as long to start."""
_CLOSING_SHARE, _CLOSING_SECONDS = 0.15, 8.0
"""Kept for removing the sandboxes."""
_MOST_NAMED = 4


class TuningRun:
    """It ends within `seconds` of `began`. The limit of `games` includes those of earlier searches."""

    def __init__(
        self,
        spec: MatchSpec,
        pool: Pool,
        began: float,
        seconds: float,
        games: int | None,
        file: Path | None,
        reporter: Reporter,
    ) -> None:
        self._spec = spec
        self._games = games
        self._file = file
        self._reporter = reporter
        self._dispatcher = Dispatcher(pool, reporter.notify)
        self._search: Search | None = None
        self._began = began
        self._end = began + seconds - min(_CLOSING_SHARE * seconds, _CLOSING_SECONDS)
        short = min(_SHORT_COMPARISON_SHARE * seconds, _SHORT_COMPARISON_SECONDS)
        comparing = max(_COMPARISON_SHARE * seconds, short) if seconds < math.inf else 0.0
        self._budget = Budget(self._end - comparing, self._end, (1 - _COMPARISON_SHARE) * (games or math.inf))

    def play(self, space: Space, saved: SavedSearch | None) -> Tuning:
        spec, notify = self._spec, self._reporter.notify
        generations = Generations(Evaluation(spec, self._dispatcher, notify), self._budget, self._show_search)
        if saved and self._file:
            self._search = saved.continued(spec, space, self._file)
            notify(f"Continuing from the {plural(self._search.games, 'game')} in {self._file}.")
        notify(f"Tuning {spec.names[0]} against {some_of(spec.names[1:], _MOST_NAMED)}.")
        generations.check_original()
        with _refusals_as_param():
            if self._search is None:
                start = generations.own_values(space)
                if start is None:
                    return Tuning(spec, Search(space, {}, spec.template.seed), "time", None)
                self._search = Search(space, start, spec.template.seed)
            search, earlier = self._search, self._search.games
            self._save()
            ending = generations.play(search, self._save)
            result = Tuning(spec, search, ending, self._compare(search) if search.generations else None)
        if result.games > earlier:
            notify(summary(result.games - earlier, time.monotonic() - self._began))
        return result

    def _compare(self, search: Search) -> Comparison:
        games = self._games or MAX_MATCH_GAMES
        left = max(games - search.games, math.ceil(_COMPARISON_SHARE * games))
        test = final_test(self._spec, search, left, self._reporter.notify)
        self._reporter.notify(f"Comparing {_values(search)} with the original, on fresh deals.")
        for _ in test.play(self._dispatcher):
            if (seconds := self._end - time.monotonic()) <= 0:
                break
            line, needed = describe_progress(test, self._dispatcher.status().rate, seconds)
            self._reporter.status(line, test.totals.games, needed)
        return Comparison.of(test)

    def _save(self) -> None:
        if self._file and self._search:
            SavedSearch.of(self._spec, self._search).write(self._file)

    def _show_search(self) -> None:
        search, now = self._search, time.monotonic()
        if search is None or not search.generations:
            self._reporter.status("Playing the first settings")
            return
        line = f"{plural(search.games, 'game')}, best so far {_values(search)}"
        share = max(search.games / self._budget.games, (now - self._began) / (self._end - self._began))
        if self._end < math.inf:
            line += f", {rough_time(self._end - now)} left"
        self._reporter.status(line, search.games, round(search.games / share) if share else None)


def _values(search: Search) -> str:
    return some_of([f"{name}={value}" for name, value in search.best.items()], _MOST_NAMED)


@contextmanager
def _refusals_as_param() -> Iterator[None]:
    """The fixed values have been tried by now, so what the bot refuses came from `param`."""
    try:
        yield
    except BadArgument as error:
        argument, _, reason = str(error).partition(": ")
        if argument != "set":
            raise
        raise BadArgument(f"param: {reason}") from None
