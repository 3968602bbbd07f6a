"""One game in which a person has the first seat."""

from collections.abc import Sequence
from dataclasses import replace

from arena.errors import CheckFailed
from arena.execution.fault_notices import excerpt
from arena.execution.worker.worker import Worker, deals
from arena.matches.spec import MatchSpec
from arena.referee.game import RefereedGame
from arena.referee.referee import Participant, Referee


def play_with_person(spec: MatchSpec, person: Participant, bot_names: Sequence[str]) -> RefereedGame:
    block = replace(spec.template, numbers=range(1))
    with Worker() as worker, worker.seated(block) as bots:
        for name, bot in zip(bot_names, bots.values(), strict=True):
            if fault := bot.failed_start:
                raise CheckFailed(f"{name} cannot play. {fault.cause}{excerpt(fault.detail)}")
        (game,) = Referee([person, *bots.values()], block.settings).play(deals(block, until=0.0))
    return game
