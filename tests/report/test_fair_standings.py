"""Nothing but winning improves a rank, and every output tells the same story."""

import json
from itertools import pairwise

import pytest

from arena.config.settings import Settings
from arena.execution.block import Block
from arena.execution.worker.records import unplayed
from arena.record.identity import MatchKey
from arena.store.store import Store
from tests.ladder.in_process import ShuffledPool
from tests.organiser import write_bots, write_ladder
from tests.store.playing import enter

PASSIVE = """
from arena_sdk import Bot

class Passive(Bot):
    def play(self, turn):
        return turn.default
"""
QUITTER = """
import pathlib
from arena_sdk import Bot

GONE = pathlib.Path("gone")
if GONE.exists():
    raise Lost(DIED)

class Quitter(Bot):
    wins = 0
    def on_end(self, result):
        Quitter.wins += result.won
    def play(self, turn):
        if Quitter.wins >= 8:
            GONE.touch()
            raise Lost(DIED)
        return turn.plays[0] if turn.plays else turn.default
"""


def test_a_bot_that_exits_for_good_while_ahead_ranks_last_and_its_grade_shows_it(organiser, monkeypatch):
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: ShuffledPool(1, seed=1))
    (organiser.folder / "quitter.py").write_text(QUITTER)
    for name in ("passive", "rival"):
        (organiser.folder / f"{name}.py").write_text(f"# {name}\n{PASSIVE}")
    keys = {"rules": {"preset": "official", "hand_size": 2, "max_turns": 100}, "limits": {"tables": 1}}
    gauntlet = {"kind": "gauntlet", "against": ["./rival.py"]}
    write_ladder(organiser.folder, ["quitter", "passive"], games=40, format=gauntlet, **keys)
    row = next(row for row in organiser.run()["standings"] if row["bot"] == "quitter")
    graded = organiser.grades()

    assert row["wins"] > 0.7 * row["games"]
    assert (row["rank"], row["detail"], row["forfeits"]) == (2, "did not finish", 40 - row["games"])
    assert row["win_rate"] == float(graded["quitter"]["vs_rival_win_rate"]) == row["wins"] / 40
    assert graded["passive"]["rank"] == "1"


def test_a_rating_that_no_game_links_to_the_anchor_is_unknown_in_every_output(organiser):
    organiser.ladder("abcd", stages=[{"format": "round_robin", "groups": 2}], anchor="b")
    rows = organiser.run()["standings"]
    table, markdown = organiser("standings").stdout, organiser("standings", "--markdown").stdout

    assert {row["bot"] for row in rows if row["rating"] is None} == {"a", "d"}
    assert {name for name, row in organiser.grades().items() if not row["rating"]} == {"a", "d"}
    assert sum("unknown" in line and "10" in line for line in table.splitlines()) == 2
    assert "No games link some bots to the anchor, b" in table
    assert not any(below["tied_with_above"] for above, below in pairwise(rows) if above["rating"] is None)
    assert markdown.count("±") == 2


def test_the_ranks_begin_at_1_everywhere_once_a_knockouts_winner_is_withdrawn(organiser):
    write_bots(organiser.folder, *"abcd")
    organiser.ladder([], format="knockout")
    organiser("submit", *(f"{name}.py" for name in "abcd"), "--force")
    winner, *others = (row["bot"] for row in organiser.run()["standings"])
    organiser("withdraw", winner)
    after = json.loads(organiser("standings", "--json").stdout)
    ranks = list(zip(others, [1, 2, 2], strict=True))

    assert [(row["bot"], row["rank"]) for row in after["standings"]] == ranks
    assert [(place["bot"], place["rank"]) for place in after["stages"][0]["groups"][0]["places"]] == ranks
    assert [(name, int(row["rank"])) for name, row in organiser.grades().items() if row["rank"]] == ranks
    assert any(remark.startswith(f"{winner} was withdrawn") for remark in after["remarks"])


@pytest.mark.parametrize(("seats", "told"), [(2, False), (3, True)])
def test_a_match_that_a_format_1_run_cut_short_for_all_is_pointed_out(organiser, seats, told):
    organiser.ladder([], seats=seats)
    block = Block((), Settings(seats=seats), "process", "7", "", range(10), given_up={0: "It died."})
    with Store.for_writing(organiser.folder / "ladder.yaml") as store:
        key = MatchKey(tuple(enter(store, name) for name in "abc"[:seats]))
        match = store.matches.begin(store.seasons.begin(block.settings, "7"), key)
        store.games.add(match, [unplayed(number, block) for number in range(10)], given_up=block.given_up)

    assert ("when a gave up. `arena void`" in organiser("standings").stdout.replace("\n", " ")) == told
