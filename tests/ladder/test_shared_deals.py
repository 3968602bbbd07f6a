"""With `deals: shared`, played by real bots in this process's own worker."""

import json
from operator import itemgetter

import pytest

from arena.execution.pool.inline import InlinePool
from arena.execution.worker.worker import Worker
from arena.referee.session import Session
from tests.organiser import EAGER

# A second look at a deal is a fault.
FORGETFUL = """\
from arena_sdk import Bot

SEEN = set()

class Wary(Bot):
    first = True

    def play(self, turn):
        if self.first:
            self.first, game = False, self.rng.random()
            assert game not in SEEN
            SEEN.add(game)
        return self.rng.choice(turn.plays) if turn.plays else turn.default
"""


def gauntlet(organiser, bots, against, deals="shared", **keys):
    keys = {"games": 6, "limits": {"move_time": "10s"}, **keys}
    organiser.ladder(bots, format={"kind": "gauntlet", "against": against, "deals": deals}, **keys)


@pytest.fixture
def starts(organiser, monkeypatch):
    """Has a real worker play, and lists the sandboxes that it starts."""
    started = []

    def counted(*arguments, **options):
        started.append(arguments)
        return Session(*arguments, **options)

    monkeypatch.setattr("arena.execution.worker.worker.Session", counted)
    with Worker() as worker:
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(worker.play))
        yield started


def moves_by_entrant(organiser, opponent):
    found = {}
    for game in organiser.games():
        (entrant,) = set(game["seats"]) - {opponent}
        found.setdefault(entrant, []).append((game["seats"].index(entrant), game["events"]))
    return found


def test_equal_code_plays_equal_games_and_no_sandbox_sees_a_deal_twice(organiser, starts):
    for name in ("a", "m", "z"):  # The opponent's name lies between the others, and all have one digest.
        (organiser.folder / f"{name}.py").write_text(FORGETFUL)
    gauntlet(organiser, ["a", "z"], ["./m.py"], seats=3)
    assert [row["faults"]["crash"] for row in organiser.run()["standings"]] == [0, 0, 0]

    games = moves_by_entrant(organiser, "m")
    assert games["a"] == games["z"]
    assert len({json.dumps(events) for _, events in games["a"]}) == 6


def test_an_example_opponent_stays_warm_and_the_games_verify(organiser, starts):
    gauntlet(organiser, ["a", "z"], ["random"])
    organiser.run()
    assert len(starts) == 3
    (organiser.folder / "z.py").write_text(EAGER)
    organiser("void", "a", "--reason", "a power cut")
    organiser.run()
    organiser("rename", "a", "Otter")
    games = moves_by_entrant(organiser, "random")
    assert games["Otter"] == games["z"] == games["z"][:6] * 2  # voided and not; versions 1 and 2

    counts = itemgetter("season", "games", "new_games")
    gauntlet(organiser, ["a"], ["random"], deals="separate")
    assert counts(organiser.run()) == (2, 6, 6)
    gauntlet(organiser, ["a"], ["random"])
    assert counts(organiser.run()) == (1, 6, 0)
    organiser("erase", "z", "--yes")
    assert json.loads(organiser("verify", "--json").stdout)["games"] == 18

    organiser("export", "games.jsonl")
    organiser("verify", "--from", "games.jsonl", "--seed", "7")
    saved = organiser.folder / "games.jsonl"
    saved.write_text(saved.read_text().replace(',\\"shared\\"]', "]"))
    assert "12 differences" in organiser("verify", "--from", "games.jsonl", "--seed", "7", code=3).stderr


def test_a_check_never_plays_the_marked_deals(organiser):
    gauntlet(organiser, ["a"], ["random"], seed="check")
    organiser("check", "a.py")
    organiser.run()
    assert [block.match_key for block in organiser.checked] == [""]
    assert all(block.match_key.endswith('"shared"]') for block in organiser.blocks)
