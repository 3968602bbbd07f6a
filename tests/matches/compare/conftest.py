import json
import random
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from arena.cli.app import main
from arena.record.game import Fault
from arena.record.packing import pack_events
from tests.execution.simulated import SimulatedPool


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    """Runs `arena compare` in this process, on workers that play no cards.

    NEW wins the share `wins` of the games. In a field OLD wins half of its own. With `alike`, the seats and
    not the bots decide. `faults` maps a deal's number to a bot's position and its fault, and `broken` holds
    the position of a bot that cannot play, and from which deal on.
    """
    monkeypatch.chdir(tmp_path)
    for name in ("new", "old"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").write_text(
            f"from arena_sdk import Bot\n\nclass {name.title()}(Bot):\n    def play(self, turn): ...\n"
        )

    def run(*arguments, wins=0.5, alike=False, faults=None, broken=None, code=0, workers=2, on_block=id):
        def outcome(_, block, result):
            on_block(block)
            records = [record._replace(seating=block.seating(record.number)) for record in result.records]
            records = [decided(record, block, wins, alike, faults or {}) for record in records]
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


@pytest.fixture(params=[("--unpaired",), ()], ids=["unpaired", "paired"])
def design(request):
    """The options for each way to play head to head, with the games that a deal then takes."""
    return SimpleNamespace(options=request.param, games=1 if request.param else 2)


def decided(record, block, wins, alike, faults):
    repeat = 0 if alike else max(block.repeats, default=0)
    rng = random.Random(f"{block.seed}{block.match_key} {record.number}" + "!" * repeat)
    seats, wins = len(record.seating), 0.5 if block.match_key and repeat else wins
    position = 0 if rng.random() < wins else rng.randrange(1, seats)
    winner = rng.randrange(seats) if alike else record.seating.index(position)
    places = tuple(1 + (seat != winner) for seat in range(seats))
    record = record._replace(winner=winner, places=places, events=pack_events([1] * repeat))
    if record.number not in faults:
        return record
    position, kind = faults[record.number]
    return record._replace(faults=(Fault(record.seating.index(position), kind, 1, 0, "for the test"),))
