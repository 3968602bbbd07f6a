"""`match`, and the game of `arena play`."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.progress import OnProgress, Reporter
from arena.api.results import MatchResult
from arena.api.rows import BotRow
from arena.config.bounds import MAX_MATCH_GAMES
from arena.config.parameters import Parameters
from arena.errors import BadArgument
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.report.files import whole_file
from arena.report.progress import summary
from arena.report.suffixes import JSON_LINES, check_suffix
from arena.text import Notify

if TYPE_CHECKING:
    from arena.matches.spec import MatchSpec
    from arena.referee.game import RefereedGame
    from arena.referee.referee import Participant
    from arena_sdk import Rules


@public_errors()
def match(
    bots: Iterable[PathName],
    *,
    games: int | None = None,
    set: Setting | None = None,
    rules: str | Mapping[str, Any] | Rules | None = None,
    limits: str | Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    replays: PathName | None = None,
    private: bool = False,
    ladder: PathName | None = None,
    debug: bool = False,
    progress: OnProgress | None = None,
) -> MatchResult:
    """Play one match, with a bot for each seat and no ladder. Nothing is stored.

    It has 1,000 games, unless `games` or the `ladder` file gives another number. `set` overrides class
    attributes of the first bot.
    """
    reporter, seated, workers = Reporter(progress), arguments.bots(bots), arguments.workers(workers)
    games = None if games is None else arguments.whole("games", games, 1, MAX_MATCH_GAMES)
    file = arguments.optional_path("replays", replays)
    parameters = arguments.parameters(set)
    if file:
        check_suffix(file, JSON_LINES)
    if debug and (arguments.sandbox(sandbox) == "docker" or (workers or 1) > 1):
        raise BadArgument(
            "debug plays one game at a time, outside Docker. Leave out the sandbox and the workers."
        )
    with _debugging_pool() if debug else open_pool(workers, None, reporter.notify, games) as pool:
        sandbox = "process" if debug else sandbox
        spec = prepare(seated, ladder, rules, limits, seed, sandbox, reporter.notify, parameters=parameters)
        spec = replace(spec, template=replace(spec.template, debug=debug))
        inputs = [Path(part) for bot in seated for part in (bot, bot.partition("=")[2]) if part]
        with whole_file(file, keep=inputs) if file else nullcontext() as stream:
            announce(spec, reporter)
            return _play(spec, games or spec.games, pool, stream, private, reporter)


def prepare(
    bots: Sequence[str],
    ladder: PathName | None,
    rules: str | Mapping[str, Any] | Rules | None,
    limits: str | Mapping[str, Any] | None,
    seed: str | int | None,
    sandbox: str | None,
    notify: Notify,
    *,
    remote: bool = False,
    people: int = 0,
    seats: int | None = None,
    parameters: Parameters | None = None,
) -> MatchSpec:
    from arena.matches.spec import match_spec

    return match_spec(
        bots,
        arguments.optional_path("ladder", ladder),
        rules=arguments.yaml("rules", rules),
        limits=arguments.yaml("limits", limits),
        seed=arguments.seed(seed),
        sandbox=arguments.sandbox(sandbox),
        remote=remote,
        people=people,
        seats=seats,
        parameters=parameters,
        notify=notify,
    )


def announce(spec: MatchSpec, reporter: Reporter) -> None:
    from arena.report.settings import describe_match

    reporter.notify(describe_match(spec.template))
    reporter.seed(spec.template.seed)


def seat_names(spec: MatchSpec, person: str) -> list[str]:
    """For `arena play`, where the person has the first seat."""
    from arena.matches.spec import distinct

    return distinct([person, *spec.names])


def play(spec: MatchSpec, person: Participant, names: Sequence[str]) -> RefereedGame:
    from arena.matches.with_person import play_with_person

    return play_with_person(spec, person, names[1:])


def _debugging_pool() -> AbstractContextManager[Pool]:
    from arena.execution.pool.debugging import debugging_pool

    return debugging_pool()


def _play(
    spec: MatchSpec, games: int, pool: Pool, replays: TextIO | None, private: bool, reporter: Reporter
) -> MatchResult:
    from arena.execution.dispatcher import Dispatcher
    from arena.matches.match import SingleMatch
    from arena.sandbox.fetching.progress import Fetches

    began = time.monotonic()
    dispatcher = Dispatcher(pool, reporter.notify)
    single = SingleMatch(spec, games, dispatcher, reporter.notify)
    fetches = Fetches(set(spec.template.lineup), spec.template.containers)
    for records in single.play():
        if replays:
            replays.writelines(json.dumps(single.replay(record, private)) + "\n" for record in records)
        if not spec.template.debug:  # It would draw over the debugger's prompt.
            reporter.playing(dispatcher.status(), fetches.status())
    if single.tally.games:
        reporter.notify(summary(single.tally.games, time.monotonic() - began))

    from arena.report.standings.ranking import match_standings

    report = match_standings(spec, single.tally, wall_clock=single.wall_clock)
    return MatchResult(report.games, BotRow._all_of(report), report, False, spec.template.seed)
