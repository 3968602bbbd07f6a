"""Starts a block's bots, and makes sure that a failed start is not the machine's fault."""

from collections.abc import Callable, Container, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.settings import Limits
from arena.errors import BadArgument, MachineError
from arena.execution.block import Block
from arena.execution.fault_notices import excerpt
from arena.referee.contestant import Contestant
from arena.referee.session import Session, await_all

Launch = Callable[[Package, Block], Session]

_NEEDED_TO_START = ("memory", "cpus", "processes", "start_time")


def start_all(lineup: Sequence[Contestant]) -> None:
    """All at once, so that no bot's start waits for another's."""
    while not any(each.failed_start for each in lineup) and (
        cold := [each for each in lineup if not each.session]
    ):
        with ThreadPoolExecutor(len(cold)) as threads:
            sessions = list(threads.map(Contestant.launch, cold))
        await_all(sessions)
        for contestant, session in zip(cold, sessions, strict=True):
            contestant.attach(session)


def check_parameters(block: Block, bots: Mapping[int, Contestant]) -> None:
    """A parameter that a bot refuses is the user's mistake, and no fault of the bot's."""
    for position in block.parameters:
        if position in bots and (session := bots[position].session) and session.refusal:
            raise BadArgument(f"set: {' '.join(session.refusal.split())}")


def check_failed_starts(
    block: Block, bots: Mapping[int, Contestant], unbuilt: Container[int], launch: Launch
) -> bool:
    """Returns whether there are any. Raises MachineError unless our simplest bot does start here and now."""
    failed = [at for at, bot in bots.items() if bot.failed_start and at not in unbuilt]
    if not failed:
        return False
    if block.check and any(failed):  # The opponents are our own.
        raise _cannot_play(bots[max(failed)])
    if any(bot.session for bot in bots.values()):
        block = _with_room(block)
    random = load_package(example_bots()["random"])
    own = Contestant(partial(launch, random, replace(block, debug=False)), block.settings, retry=False)
    try:
        start_all([own])
    finally:
        own.stop()
    if own.failed_start:
        raise _cannot_play(own)
    return True


def _with_room(block: Block) -> Block:
    """Where other bots run, the limits are enough for a bot, though perhaps not for one in Python."""
    limits, usual = block.settings.limits, Limits()
    roomy = {name: max(getattr(limits, name), getattr(usual, name)) for name in _NEEDED_TO_START}
    return replace(block, settings=replace(block.settings, limits=replace(limits, **roomy)))


def _cannot_play(own: Contestant) -> MachineError:
    why = own.failed_start and f"{own.failed_start.cause}{excerpt(own.failed_start.detail)}"
    return MachineError(
        f"even the example bot random cannot play here. {why}\n"
        "Check the limits and `base_image`, and run `arena doctor`."
    )
