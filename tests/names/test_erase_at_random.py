"""Random contests with teams, new versions, a broken bot and withdrawals, stopped anywhere for erasures."""

import json
import random
from contextlib import suppress

import pytest

from arena import api
from tests.names.contest import FIELD, interrupt, places_with
from tests.organiser import EAGER

FORMATS = ("round_robin", "swiss", "knockout", {"kind": "continuous", "cap": 6})


def decided(standings, without=""):
    """The decided matches of the rounds, and the places in the stages that lie behind."""
    facts = []
    for at, stage in enumerate(standings["stages"], 1):
        for group in stage["groups"]:
            matches = ((each["name"], match) for each in group["rounds"] for match in each["matches"])
            facts += [[at, name, match] for name, match in matches if match["decided"]]
            places = group["places"] if at < len(standings["stages"]) else []
            facts += [[at, each["bot"], each["detail"]] for each in places if each["bot"] != without]
    return set(map(json.dumps, facts))


def play_some(contest, games):
    contest.after_games(contest.played + games, interrupt)
    with suppress(KeyboardInterrupt):
        api.Ladder().run()
    contest.after_games(0, lambda: None)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_what_was_decided_stays_decided(contest, seed):
    rng = random.Random(seed)
    seats, names = rng.choice([2, 2, 3, 4]), [*FIELD, "Stoat", "Shrew", "Gecko"]
    rng.shuffle(names)
    first = {"format": rng.choice(FORMATS), "groups": rng.choice([1, 2]), "advance": 6}
    contest.settings(
        stages=[first, {"format": rng.choice(FORMATS)}][rng.randrange(2) :], seats=seats, games=2
    )
    contest.enter(*names[:2], options=["--team", "Reds"])
    contest.enter(*names[2:-1])
    contest.enter(names[-1], source=rng.choice([EAGER, EAGER + "raise Lost(DIED)"]))
    play_some(contest, rng.randrange(10))
    contest.enter(names[3], source=EAGER + "# better")
    if rng.random() < 0.4:
        contest("withdraw", rng.choice(names))
    for name in rng.sample(names, 2):
        play_some(contest, rng.choice([0, 4, 10, 20, 50, 1000]))
        before = contest.json("standings")

        contest("erase", name, "--yes")

        after = contest.json("standings")
        stand_ins = [f"(erased {number})" for number in (1, 2)]
        stand_in = next((each for each in stand_ins if each in str(after) and each not in str(before)), "")
        expected = {fact.replace(name, stand_in) for fact in decided(before, name)}
        assert expected <= decided(after)
        assert places_with(contest.folder, name, name[::-1]) == []
    end = contest.run()
    assert expected <= decided(end)
    assert all(stage["finished"] for stage in end["stages"])
    contest("verify")
