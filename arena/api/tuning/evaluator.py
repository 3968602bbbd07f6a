"""`Evaluator`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from itertools import count, islice
from typing import TYPE_CHECKING, Any, Self, overload

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.progress import OnProgress, Reporter
from arena.api.tuning.field import AgainstField
from arena.api.tuning.results import Score
from arena.config.bounds import MAX_MATCH_GAMES
from arena.config.parameters import Parameters, checked
from arena.execution.pool import open_pool

if TYPE_CHECKING:
    from arena.matches.tune.evaluation import Evaluation
    from arena_sdk import Rules

MAX_SETTINGS = 1000


class Evaluator:
    """Scores settings of a bot against a field, as `tune` does, for an optimiser of your own.

    Its sandboxes stay warm between calls. Use it in a `with` statement, or call `close`.
    """

    @public_errors()
    def __init__(
        self,
        bot: PathName,
        *,
        field: PathName | Iterable[PathName] = (),
        set: Setting | None = None,
        seats: int | None = None,
        rules: str | Mapping[str, Any] | Rules | None = None,
        limits: str | Mapping[str, Any] | None = None,
        seed: str | int | None = None,
        sandbox: str | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        ladder: PathName | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        self._reporter = Reporter(progress)
        self._where = arguments.workers(workers), arguments.text("cluster", cluster)
        terms = AgainstField(bot, field, set, seats, rules, limits, sandbox, ladder, cluster is not None)
        self._spec = terms.spec(seed, self._reporter)
        self._calls = count()
        self._open = ExitStack()
        self._evaluation: Evaluation | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers and their sandboxes. A later call starts new ones."""
        self._evaluation = None
        self._open.close()

    @overload
    def evaluate(self, settings: Mapping[str, Any], games: int = ...) -> Score: ...

    @overload
    def evaluate(self, settings: Iterable[Mapping[str, Any]], games: int = ...) -> list[Score]: ...

    @public_errors()
    def evaluate(self, settings: Any, games: int = 1000) -> Score | list[Score]:
        """Play at least `games` games with one setting, or with each of a list.

        The settings of one call get the same deals, and each call gets new ones.
        """
        from arena.matches.tune.evaluation import Trial

        games = arguments.whole("games", games, 1, MAX_MATCH_GAMES)
        trials = [Trial(each) for each in self._checked(settings)]
        try:
            evaluation = self._started()
            total = evaluation.games_for(games) * len(trials)
            for _ in evaluation.play(trials, games, f"call {next(self._calls)}"):
                done = sum(trial.games for trial in trials)
                self._reporter.status(f"{done:,} of {total:,} games", done, total)
        except BaseException:
            self.close()  # Its blocks in play would hold up the next call.
            raise
        scores = [Score(t.win_rate, t.standard_error, t.games, t.faults, t.failure) for t in trials]
        return scores[0] if isinstance(settings, Mapping) else scores

    def _checked(self, settings: Any) -> list[Parameters]:
        several = isinstance(settings, Iterable) and not isinstance(settings, Mapping)
        given = list(islice(settings, MAX_SETTINGS + 1)) if several else [settings]
        if len(given) > MAX_SETTINGS or not all(isinstance(each, Mapping) for each in given):
            raise arguments.wrong("settings", f"a dict, or a list of up to {MAX_SETTINGS:,} dicts", settings)
        own = [arguments.parameters(each, "settings") for each in given]
        for each in own:
            checked("settings", list({**self._spec.template.parameters.get(0, {}), **each}.items()))
        return own

    def _started(self) -> Evaluation:
        from arena.execution.dispatcher import Dispatcher
        from arena.matches.tune.evaluation import Evaluation

        if self._evaluation is None:
            notify = self._reporter.notify
            pool = self._open.enter_context(open_pool(*self._where, notify))
            self._evaluation = Evaluation(self._spec, Dispatcher(pool, notify), notify)
        return self._evaluation
