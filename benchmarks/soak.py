"""A league in Docker under load, with resubmissions, 100 kills and a package index that goes down.

`SOAK_SECONDS` is its length, 900 by default, and the kills scale with it. `SOAK_SEED` decides their kinds and
times. For two thirds of the time anything may be killed. In the last third the run's process and one worker
are spared, to see whether their memory grows. It needs Linux, and exits with 1 if a check fails.
"""

import json
import os
import signal
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from arena.record.identity import Version
from arena.sandbox.disk import remove_tree
from benchmarks._command import loaded
from benchmarks._soak import kills
from benchmarks._soak.entrants import Outages, resubmit
from benchmarks._soak.index import Index
from benchmarks._soak.league import League
from benchmarks._soak.machine import Machine
from benchmarks._soak.memory import SHORTEST_WATCH, MemoryWatch
from benchmarks._soak.tasks import Task, every, perform, wait_for

SECONDS = float(os.environ.get("SOAK_SECONDS", "900"))
SEED = os.environ.get("SOAK_SEED", "1")
KILLS = max(1, round(SECONDS / 9))

_QUIET_SHARE = 1 / 3
_TIDY_SECONDS = 20  # twice what the manual promises after `kill -9`
_SHOWN = 8


class Check(NamedTuple):
    claim: str
    figures: str
    problems: list[str] | None
    """None if it was not checked."""


def _soak(league: League, machine: Machine, index: Index) -> list[Check]:
    ledger = league.ledger
    killer = kills.Killer(league, machine, Random(f"{SEED} kills"))
    outages = Outages(league, index, Random(f"{SEED} outages"))
    memory = MemoryWatch(league, killer, Random(f"{SEED} data"))
    always = (
        league.keep_running(),
        every(1, ledger.look),
        every(30, lambda: league.say(f"{len(ledger.games):,} games are stored")),
    )
    league.say("building the first images")
    perform(league.await_games([Version("random")]), beside=always)
    with loaded():
        league.say("anything may be killed")
        seconds = SECONDS * (1 - _QUIET_SHARE)
        perform(
            killer.kill(kills.ALL, KILLS - KILLS // 4, seconds),
            resubmit(league, Random(f"{SEED} resubmissions"), seconds),
            outages.cause(seconds),
            beside=always,
        )
        league.say("the run's process and one worker are spared from now on")
        seconds = SECONDS * _QUIET_SHARE
        perform(memory.watch(seconds), killer.kill(kills.SPARING_THE_RUN, KILLS // 4, seconds), beside=always)
        league.say("ending the run with SIGTERM")
        perform(league.end_run(signal.SIGTERM))
    leftovers = _leftovers(league, machine)
    league.say("reading and verifying every game")
    return [
        _disturbed(killer.done, outages.felt),
        _games_kept(league),
        Check(
            "no healthy bot is blamed",
            "faults, forfeits, benchings and refusals count",
            [*ledger.blame, *league.refusals],
        ),
        Check(
            "every accepted version got games",
            f"{len(league.accepted)} versions",
            [f"{version} played no game" for version in league.accepted if not ledger.played[version]],
        ),
        Check("no command failed", f"{league.runs} runs", league.errors + league.tracebacks()),
        leftovers,
        _memory_flat(memory),
    ]


def _disturbed(done: Counter[str], felt: Counter[str]) -> Check:
    """The other checks would prove little about a league that was left in peace."""
    problems = [f"only {done.total()} of {KILLS} kills found a victim"] * (done.total() < KILLS)
    problems += ["no outage held up a build"] * (not felt)
    figures = f"kills: {_listed(done)}; outages that held up a build: {_listed(felt)}"
    return Check("the league was disturbed", figures, problems)


def _listed(counts: Counter[str]) -> str:
    kinds = ", ".join(f"{kind}: {number}" for kind, number in sorted(counts.items()))
    return f"{counts.total()} ({kinds})" if counts else "none"


def _games_kept(league: League) -> Check:
    problems = league.ledger.audit()
    seen = len(league.ledger.games)
    standings = league.finished("standings", "--json")
    if standings.process.returncode:
        problems.append(f"`arena standings` ended with {standings.ending()}")
    elif (counted := json.loads(standings.printed.read_text())["games"]) != seen or not seen:
        problems.append(f"the standings count {counted:,} games, and {seen:,} were seen")
    if (verify := league.finished("verify")).process.returncode:
        problems.append(f"`arena verify` ended with {verify.ending()}")
    return Check(
        "no game is lost, changed or doubled, and `arena verify` passes", f"{seen:,} games", problems
    )


def _leftovers(league: League, machine: Machine) -> Check:
    """It must come before the store is opened again, which could fold the log into it."""

    def settle() -> Task:
        yield from wait_for(lambda: not (machine.processes() or machine.containers()), _TIDY_SECONDS)

    perform(settle())
    left = [f"file {log.name}" for log in league.ladder.parent.glob(".arena/*-wal")]
    left += [f"container {container[:12]}" for container in machine.containers()]
    left += [f"process {process}: {command[:200]}" for process, command in machine.processes().items()]
    return Check("nothing is left behind", "containers, processes and -wal files count", left)


def _memory_flat(memory: MemoryWatch) -> Check:
    if (needed := round(SHORTEST_WATCH / _QUIET_SHARE)) > SECONDS:
        return Check("memory is flat", f"too few bots arrive unless SOAK_SECONDS is at least {needed}", None)
    return Check("memory is flat", memory.summary(), memory.problems())


def _show(check: Check) -> None:
    verdict = "NOT CHECKED" if check.problems is None else "FAILED" if check.problems else "ok"
    print(f"  => {verdict}: {check.claim}\n       {check.figures}")
    problems = check.problems or []
    for problem in problems[:_SHOWN]:
        print(f"       - {problem}")
    if len(problems) > _SHOWN:
        print(f"       - and {len(problems) - _SHOWN:,} more")


def _handle_signals(stopped: str) -> None:
    """So that we clean up. Under `nohup`, the run would otherwise inherit a SIGHUP that is ignored."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        ignored = signal.getsignal(number) is signal.SIG_IGN
        signal.signal(number, (lambda *_: None) if ignored else lambda *_: sys.exit(stopped))


def main() -> None:
    # Not in TMPDIR, which may be long: sockets go below it.
    folder = Path(tempfile.mkdtemp(prefix="soak-", dir="/tmp"))
    kept = f"The ladder, its store and the commands' logs are kept in {folder}."
    _handle_signals(f"Stopped. {kept}")
    print(f"  {SECONDS:.0f} s, {KILLS} kills, seed {SEED}, in {folder}", flush=True)
    with ExitStack() as undo:
        undo.callback(remove_tree, folder / "scratch")
        index = undo.enter_context(closing(Index()))
        machine = Machine(folder.name)
        undo.callback(machine.clean)
        checks = _soak(League(folder, machine.make_base_image(), index.url, SECONDS), machine, index)
        for check in checks:
            _show(check)
    if any(check.problems for check in checks):
        sys.exit(f"A check failed. {kept}")
    remove_tree(folder)
