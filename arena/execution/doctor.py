"""All that `arena doctor` tries: the container itself, and then real games in two of them."""

from collections.abc import Iterator

from arena.bots.examples import example_bots
from arena.bots.sources import load_package
from arena.config.settings import ContainerOptions, Limits, Settings
from arena.errors import MachineError
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.sandbox.doctor import Finding, diagnose_docker
from arena.text import plural

_GAMES = 10
_ADVICE = "Raise `processes`, `memory` or `start_time` in the ladder's limits."


def diagnose(limits: Limits, containers: ContainerOptions) -> Iterator[Finding]:
    sound = True
    for finding in diagnose_docker(limits, containers):
        sound &= finding.state != "problem"
        yield finding
    if sound:
        yield _play(limits, containers)


def _play(limits: Limits, containers: ContainerOptions) -> Finding:
    bot = load_package(example_bots()["random"])
    block = Block((bot, bot), Settings(limits=limits), "docker", "doctor", "", range(_GAMES), containers)
    try:
        with Worker() as worker:
            games = worker.play(block).records
    except MachineError as error:
        return Finding("games", "problem", str(error).rpartition("\n")[0] or str(error), _ADVICE)
    fault = next((fault for game in games for fault in game.faults), None)
    if fault is None:
        return Finding("games", "ok", f"the bot random played {plural(len(games), 'game')} with no fault")
    return Finding(
        "games",
        "problem",
        f"even the example bot random fails here. {fault.cause} {fault.detail[-400:]}".strip(),
        _ADVICE,
    )
