"""`arena run --dry-run`."""

import re
from types import SimpleNamespace

import pytest

from tests.organiser import BLOCK_GAMES, write_bots


@pytest.fixture(autouse=True)
def short_samples(monkeypatch):
    monkeypatch.setattr("arena.ladder.forecast._SAMPLE_GAMES", BLOCK_GAMES)


def test_it_lists_the_matches_and_leaves_nothing_behind(organiser, monkeypatch):
    # The sample deals decide how its time is shared among the bots, and so the pace of the third match.
    monkeypatch.setattr("arena.ladder.forecast.secrets", SimpleNamespace(token_hex=lambda _: "trial"))
    organiser.ladder("abc", games=8000)
    shown = organiser("run", "--dry-run", "--for", "10m").stdout
    assert "Would play 24,000 games in 3 matches:\n  a v b: 8,000 games\n" in shown
    assert re.search("about 1 h (39|40) min with 1 worker", shown)  # the stand-in plays four games a second
    assert "In 10 min, about 10% of it would be played." in shown
    assert not (organiser.folder / ".arena").exists()


def test_the_sample_shows_no_bot_a_deal_of_the_ladder(organiser):
    organiser.ladder("ab")
    organiser.run("--dry-run")
    assert {block.seed for block in organiser.blocks}.isdisjoint({"7"})
    assert organiser.blocks


def test_it_foretells_exactly_what_the_run_then_plays(organiser):
    organiser.ladder("abcd")
    organiser.run()
    organiser.ladder("abce", games=12)
    write_bots(organiser.folder, "c", habit="bolder")
    forecast = organiser.run("--dry-run")
    assert {"bots": ["a", "c"], "versions": [1, 2], "games": 12} in forecast["matches"]
    assert forecast["games"] == organiser.run()["new_games"] == 62
    assert "Nothing to play" in organiser("run", "--dry-run").stdout


def test_bots_with_stored_games_need_no_sample(organiser):
    organiser.ladder("ab", games=8)
    organiser.run()
    organiser.blocks.clear()
    organiser.ladder("ab", games=4008)
    assert organiser.run("--dry-run")["seconds"] == pytest.approx(1000, rel=0.01)
    assert not organiser.blocks


def test_a_bot_that_cannot_start_is_named(organiser):
    write_bots(organiser.folder, "broken", habit="never starts")
    organiser.ladder(["a", "broken"])
    forecast = organiser.run("--dry-run")
    assert "broken could not be timed. it did not start" in forecast["notices"]
    assert forecast["seconds"] is None


def test_later_rounds_are_counted(organiser):
    organiser.ladder("abcd", format="knockout", games=11)
    forecast = organiser.run("--dry-run")
    assert (forecast["games"], forecast["later_games"]) == (33, 11)
