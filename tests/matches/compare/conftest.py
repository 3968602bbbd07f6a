import json
import random
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from arena.cli.app import main
from arena.record.game import Fault
from tests.execution.simulated import SimulatedPool


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    """Runs `arena compare` in this process, on workers that play no cards.

    NEW wins the share `wins` of the games. `faults` maps a game's number to a bot's position and its fault,
    and `broken` holds the position of a bot that cannot play, and from which game on.
    """
    monkeypatch.chdir(tmp_path)
    for name in ("new", "old"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").write_text(
            f"from arena_sdk import Bot\n\nclass {name.title()}(Bot):\n    def play(self, turn): ...\n"
        )

    def run(*arguments, wins=0.5, faults=None, broken=None, code=0, workers=2, on_block=lambda block: None):
        def outcome(_, block, result):
            on_block(block)
            records = [decided(record, block.seed, wins, faults or {}) for record in result.records]
            if broken and records[-1].number >= broken[1]:
                records = [record for record in records if record.number < broken[1]]
                result = replace(result, given_up={broken[0]: "it did not start"})
            return replace(result, records=records)

        pool = SimulatedPool(workers, outcome=outcome)
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: pool)
        monkeypatch.setattr(
            sys, "argv", ["arena", "compare", "new", "old", "--sandbox", "process", *arguments]
        )
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == code, out + err
        result = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(out=out, err=err, json=result, blocks=[block for _, block in pool.sent])

    return run


def decided(record, seed, wins, faults):
    rng = random.Random(f"{seed} {record.number}")
    seats = len(record.seating)
    winner = record.seating.index(0 if rng.random() < wins else rng.randrange(1, seats))
    record = record._replace(winner=winner, places=tuple(1 + (seat != winner) for seat in range(seats)))
    if record.number not in faults:
        return record
    position, kind = faults[record.number]
    return record._replace(faults=(Fault(record.seating.index(position), kind, 1, 0, "for the test"),))
