"""Work that release 0.1.0 left unfinished goes on. The samples are never remade: see released.py.

Each sample ladder was interrupted in mid-round, and a new draw would give other matches than its stored one:

- `swiss` has since got a late entrant;
- `stages` is in its knockout, after Swiss groups and a gauntlet, and one of its bots has since withdrawn;
- `continuous` has more results than its round was drawn from.
"""

import shutil

import pytest

from tests.release.released import SAMPLES, TERMS, as_known, counts, digests, only, released

STORED = released("stored")
COMPARE = ("compare", "tactician", "random", "--against", "careless.py", "--rules", "party")
SAVED_GAMES = 96


def compared(user, *options):
    shutil.copyfile(SAMPLES / "compare_state.json", user.folder / "state.json")
    return user.json(*COMPARE, "--state", "state.json", "--workers", 1, *TERMS, *options)


def outcome(comparison):
    pairs = [only("bot opponent games wins losses", pair) for pair in comparison["head_to_head"]]
    return only("verdict ending seed games unplayed sandbox", comparison) | {
        "rows": counts(comparison),
        "pairs": pairs,
    }


def figures(comparison, keys):
    rows = {f"{row['bot']} {key}": row[key] for row in comparison["standings"] for key in keys.split()}
    return only("edge edge_low edge_high", comparison) | rows


def test_a_state_file_holds_the_same_results(user):
    then, now = STORED["state as saved"], compared(user, "--max-games", SAVED_GAMES)

    assert as_known(outcome(now), then["outcome"]) == then["outcome"]
    assert figures(now, "rating luck mean_time worst_time") == pytest.approx(then["figures"], rel=0.01)


def test_a_comparison_goes_on_from_a_state_file_to_the_same_verdict(user):
    then, now = STORED["state at the end"], compared(user, "--max-games", 300)

    assert as_known(outcome(now), then["outcome"]) == then["outcome"]
    assert figures(now, "rating") == pytest.approx(then["figures"], rel=0.01)


@pytest.mark.parametrize("name", STORED["ladders"])
def test_a_part_played_ladder_keeps_its_games_and_its_draw(user, name):
    then = STORED["ladders"][name]
    user.restore(name)
    before = user.lines("export", "-", "--private")
    standings = user.json("run", "--workers", 1)
    after = user.lines("export", "-", "--private")
    verified = user.json("verify")

    assert digests(before) == then["before"]
    assert digests(after) == then["after"]
    assert [game["id"] for game in before if game not in after] == []
    assert (standings["season"], standings["new_games"]) == (1, len(after) - len(before))
    assert as_known(counts(standings), then["rows"]) == then["rows"]
    assert (verified["games"], verified["differences"]) == (len(after), 0)
