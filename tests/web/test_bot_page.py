"""A bot's page and its report agree with the games that they list."""

import re

import pytest

from arena.store.entries import EntryStatus
from arena.store.store import Store
from tests.store.playing import fill, unplayed
from tests.web.ladders import Visitor, empty_ladder


def words(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page).split())


@pytest.fixture
def report(tmp_path, organiser):
    def write(name):
        organiser("report", name, name)
        return (tmp_path / name / "README.md").read_text()

    return write


@pytest.fixture
def withdrawal(tmp_path):
    """Heron has faults only against Otter, which has faults too, and is withdrawn."""
    with Store.for_writing(ladder := empty_ladder(tmp_path)) as store:
        match = fill(store, ["Heron", "Otter"], 8, faulty=["Heron", "Otter"])
        fill(store, ["Otter", "Stoat"], 4)
        fill(store, ["Heron", "Stoat"], 3, faulty=["Heron"])
        store.entries.set_status("Otter", EntryStatus.WITHDRAWN, "it left")
    return Visitor(ladder), match.tag


def test_a_withdrawn_bot_shows_its_games_and_that_they_no_longer_count(withdrawal, report):
    visitor, _ = withdrawal
    bot, page = visitor.get("/api/bots/Otter"), words(visitor.get("/bots/Otter"))
    won = f"{12 - visitor.get('/api/games?bot=Otter&lost=1')['total']} of 12 games"

    assert (bot["games"], bot["uncounted_games"], bot["rating"], bot["rank"]) == (12, 12, None, None)
    assert bot["faults"]["timeout"] == len(bot["fault_list"]) == 8
    assert {each["opponent"]: each["games"] for each in bot["opponents"]} == {"Heron": 8, "Stoat": 4}
    assert sum(seat["games"] for seat in bot["seats"]) == 12
    assert all(fact in page for fact in (won, "8 timeout", "no longer count"))
    text = report("Otter")
    assert all(fact in text for fact in (won, "8 faults", "No longer counted: 12 games", "| Heron | 8 |"))


def test_its_rival_lists_only_the_games_that_count_and_says_so(withdrawal, report):
    visitor, tag = withdrawal
    bot, page = visitor.get("/api/bots/Heron"), visitor.get("/bots/Heron")

    assert bot["games"] == bot["faults"]["timeout"] == len(bot["fault_list"]) == 3
    assert tag not in page
    assert "leaves out 8 games" in page
    assert "No longer counted: 8 games" in report("Heron")


def test_a_rating_that_no_game_links_to_the_anchor_is_unknown(tmp_path, report):
    with Store.for_writing(ladder := empty_ladder(tmp_path, "anchor: Heron")) as store:
        fill(store, ["Heron", "Otter"], 4)
        fill(store, ["Stoat", "Vole"], 4)
    visitor = Visitor(ladder)

    assert "Stoat unknown 4" in words(visitor.get("/"))
    assert "Rating unknown" in words(visitor.get("/bots/Stoat"))
    assert re.search(r"- Rating: unknown\n- Won: \d of 4 games", report("Stoat"))


def test_forfeits_are_among_the_games_that_a_win_rate_is_of(tmp_path, report):
    with Store.for_writing(ladder := empty_ladder(tmp_path)) as store:
        match = store.games.add(fill(store, ["Heron", "Otter"], 4), list(map(unplayed, range(4, 10))))
    wins, page = match.tally.wins[0], words(Visitor(ladder).get("/bots/Heron"))

    assert f"{wins}0.0% {wins} of 10 games, with 6 forfeited" in page
    assert "did not finish" in page
    assert f"Won: {wins} of 10 games, {wins}0.0%" in report("Heron")
