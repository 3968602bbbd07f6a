"""A table outlives a broken bot: the others play every game, and the same ones each time."""

import json
import os
from itertools import combinations
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from arena.config.settings import Settings
from arena.execution.block import Block, BlockResult
from arena.execution.job import Job
from arena.record.game import Fault
from arena.store.store import Store
from tests.ladder.in_process import ShuffledPool
from tests.organiser import EAGER, Organiser, write_ladder
from tests.store.playing import play

GAMES = 12
CAP = 30
SOURCE = """
from arena_sdk import Bot

if {turn} == 0:
    raise Lost({loss})

class Broken(Bot):
    turns = 0
    def play(self, turn):
        self.turns += 1
        if self.turns == 1:
            self.doomed = self.rng.random() < {share}
        if self.doomed and self.turns >= {turn}:
            raise Lost({loss})
        return turn.plays[0] if turn.plays else turn.default
"""
FORMATS = {
    "round_robin": {"format": "round_robin"},
    "gauntlet": {"format": {"kind": "gauntlet", "against": ["./h0.py"]}},
    "swiss": {"format": "swiss"},
    "knockout": {"format": "knockout"},
    "continuous": {"format": {"kind": "continuous", "cap": CAP}},
    "stages": {"stages": [{"format": "round_robin", "groups": 2, "advance": 6}, {"format": "knockout"}]},
}


class Flaw(NamedTuple):
    loss: str
    turn: int
    """Its first turn that fails, or 0 if it never starts."""
    share: float
    """Of its games."""


class Field(NamedTuple):
    format: str
    seats: int
    flaws: list
    """By seed, None for a healthy bot."""


FLAWS = st.builds(Flaw, st.sampled_from(["DIED", "HUNG"]), st.integers(0, 4), st.sampled_from([1, 0.85, 0.6]))


@st.composite
def fields(draw):
    seats = draw(st.integers(2, 6))
    count = draw(st.integers(max(seats, 3), seats + (4 if seats == 2 else 1)))
    flaws = draw(st.lists(FLAWS, min_size=1, max_size=min(3, count - 2)))
    order = draw(st.permutations(flaws + [None] * (count - len(flaws))))
    return Field(draw(st.sampled_from(list(FORMATS))), seats, order)


def names_of(field):
    healthy = iter(range(99))
    return [f"b{seed}" if flaw else f"h{next(healthy)}" for seed, flaw in enumerate(field.flaws)]


def run(field, folder, workers):
    """The standings without their timings, and the stored matches."""
    names = names_of(field)
    for name, flaw in zip(names, field.flaws, strict=True):
        (folder / f"{name}.py").write_text(
            f"# {name}\n" + (SOURCE.format(**flaw._asdict()) if flaw else EAGER)
        )
    listed = [name for name in names if field.format != "gauntlet" or name != "h0"]
    rules = {"preset": "official", "hand_size": 4}
    write_ladder(folder, listed, games=GAMES, seats=field.seats, rules=rules, **FORMATS[field.format])
    with pytest.MonkeyPatch.context() as patch:
        organiser = Organiser(folder, patch)
        patch.setattr("arena.execution.pool.LocalPool", lambda _: ShuffledPool(workers, seed=workers))
        if workers > 1:  # so that several blocks of a match are in play at once
            patch.setattr("arena.execution.dispatcher.Dispatcher._block_games", lambda *_: 3)
        standings = organiser.run()
        assert organiser.run()["new_games"] == 0
        organiser("verify")
    for row in standings["standings"]:
        del row["mean_time"], row["worst_time"]
    with Store.for_reading(folder / "ladder.yaml") as store:
        return standings | {"notices": None}, store.matches.all()


@settings(max_examples=int(os.environ.get("FIELDS", "1")), suppress_health_check=list(HealthCheck))
@given(fields())
@example(Field("round_robin", 2, [Flaw("HUNG", 1, 1), None, Flaw("DIED", 0, 1), None, None]))
@example(Field("round_robin", 3, [None, None, Flaw("DIED", 2, 1), None, None]))
@example(Field("continuous", 4, [None, None, Flaw("DIED", 0, 1), None]))
def test_healthy_bots_get_all_their_games_and_a_seed_gives_the_same_standings(tmp_path_factory, field):
    standings, matches = run(field, tmp_path_factory.mktemp("one"), workers=1)
    assert run(field, tmp_path_factory.mktemp("five"), workers=5)[0] == standings

    healthy = {name for name in names_of(field) if name[0] == "h"}
    rows = [row for row in standings["standings"] if row["bot"] in healthy]
    assert {(row["status"], row["forfeits"], sum(row["faults"].values())) for row in rows} == {
        ("active", 0, 0)
    }
    tables = {tuple(bot.name for bot in match.key.lineup): match.tally for match in matches}
    for names, tally in tables.items():
        if len(healthy.intersection(names)) > 1:
            assert tally.unplayed == 0
            assert tally.games == GAMES or field.format == "continuous"
    assert all(stage["finished"] for stage in standings["stages"])
    rounds = [each for stage in standings["stages"] for group in stage["groups"] for each in group["rounds"]]
    for pairing in (pairing for each in rounds for pairing in each["matches"]):
        assert pairing["games"] == GAMES or len(healthy.intersection(pairing["bots"])) < 2
    if field.format == "round_robin":
        due = combinations(sorted(names_of(field)), field.seats)
        assert {names for names in due if len(healthy.intersection(names)) > 1} <= tables.keys()
    if field.format == "gauntlet":
        assert all(row["games"] == GAMES for row in rows if not row["opponent"])
    if field.format == "continuous":
        assert all(row["games"] + row["walkovers"] > CAP / 2 for row in rows)
    if field.format in ("round_robin", "continuous", "swiss"):
        ranked = [row["forfeits"] > 0 for row in standings["standings"] if row["rank"]]
        assert ranked == sorted(ranked)


def test_a_bracket_keeps_its_shape_when_one_of_eight_cannot_start(tmp_path):
    standings, _ = run(Field("knockout", 4, [None, Flaw("DIED", 0, 1), *[None] * 6]), tmp_path, workers=2)
    semis, final = standings["stages"][0]["groups"][0]["rounds"]
    (short,) = [pairing for pairing in semis["matches"] if "b1" in pairing["bots"]]

    assert (semis["name"], final["name"]) == ("Semi-finals", "Final")
    assert (short["games"], short["bots"][-1], short["remark"][:20]) == (GAMES, "b1", "1 bot did not finish")
    assert short["through"] == short["bots"][:2]
    assert {*final["matches"][0]["bots"]} == {bot for each in semis["matches"] for bot in each["through"]}


def test_a_bot_that_hangs_is_benched_after_the_first_three_matches_of_the_plan(tmp_path):
    _, matches = run(Field("round_robin", 2, [None, Flaw("HUNG", 1, 1), *[None] * 4]), tmp_path, workers=5)
    lineups = [[bot.name for bot in match.key.lineup] for match in matches]
    assert sorted(rival for bot, rival in lineups if bot == "b1") == ["h0", "h1", "h2"]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_swiss_does_not_pair_a_benched_bot_again(tmp_path, seats):
    standings, _ = run(Field("swiss", seats, [Flaw("DIED", 1, 1), *[None] * 7]), tmp_path, workers=2)
    first, *later = standings["stages"][0]["groups"][0]["rounds"]

    assert "b0" in json.dumps(first)
    assert len(later) == 2
    assert "b0" not in json.dumps(later)
    assert standings["standings"][-1]["bot"] == "b0"


def test_voiding_a_bot_that_is_still_broken_changes_no_round_of_a_swiss(tmp_path, monkeypatch):
    before, _ = run(Field("swiss", 4, [Flaw("DIED", 1, 1), *[None] * 7]), tmp_path, workers=1)
    organiser = Organiser(tmp_path, monkeypatch)
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: ShuffledPool(1, seed=2))
    organiser("void", "b0", "--reason", "an appeal")
    after = organiser.run()
    assert (after["new_games"], after["stages"]) == (GAMES, before["stages"])


def test_the_first_game_with_an_empty_seat_holds_the_traceback_of_the_failed_start():
    block = Block((), Settings(seats=3), "process", "7", "", ())
    job = Job(block, "abc", [range(2)])
    failed = Fault(0, "crash", 0, 0, "It did not start.", "ImportError")
    job.finish(job.cut(2, 1), BlockResult([], 0, ("",) * 3, given_up={2: "no"}, failed_starts={2: failed}))
    games = [play(number, block.settings) for number in range(2)]
    games = [each._replace(faults=(Fault(each.seating.index(2), "crash", 0, 9, "empty"),)) for each in games]
    (result,) = job.finish(job.cut(2, 1), BlockResult(games, 0, ("",) * 3))
    assert [[fault.detail for fault in game.faults] for game in result.records] == [["ImportError"], [""]]


@pytest.mark.slow
def test_a_dying_finalist_does_not_decide_a_real_final(arena, tmp_path):
    (tmp_path / "dies.py").write_text(EAGER.replace("return self", "import os; os._exit(1); return self"))
    bots = "bots: [A=random, B=random, tactician, dies.py]\nformat: knockout\nseats: 4\ngames: 120\n"
    (tmp_path / "ladder.yaml").write_text(bots + "seed: s3\nsandbox: process\nlimits: {move_time: 60s}\n")
    rows = json.loads(arena("run", "--json").stdout)["standings"]

    assert [row["games"] for row in rows] == [120, 120, 120, 5]
    assert (rows[0]["bot"], rows[-1]["bot"], rows[-1]["forfeits"]) == ("tactician", "dies", 115)
