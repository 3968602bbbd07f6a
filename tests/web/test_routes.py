import html
import json
import re
from urllib.parse import quote

import pytest

from arena.store.entries import EntryStatus
from arena.store.running import RunProgress
from arena.store.store import Store, store_path
from arena.web import pages
from tests.store.playing import SEED, fill
from tests.web.ladders import (
    AWKWARD,
    LOG,
    MARKUP,
    NOTE,
    REFUSAL,
    SOURCE,
    TRACEBACK,
    Visitor,
    empty_ladder,
)

SECTIONS = ["/", "/head-to-head", "/stages", "/games", "/api/standings", "/api/games", "/api/highlights"]


@pytest.fixture(scope="module")
def visitor(ladder):
    return Visitor(ladder)


def everything(visitor):
    details = [f"/bots/{quote(MARKUP)}", f"/games/{visitor.faulty_game()}"]
    paths = [*SECTIONS, *details, *(f"/api{path}" for path in details)]
    return "".join(str(visitor.get(path)) for path in paths)


def secrets_in(text):
    return {secret for secret in (SEED, SOURCE, LOG, NOTE, TRACEBACK, REFUSAL) if secret in text}


def test_with_the_secret_what_bots_wrote_is_shown_but_no_seed_or_source(visitor):
    assert secrets_in(everything(visitor)) == {LOG, NOTE, TRACEBACK}
    assert "it has no bot.py" in visitor.get("/")
    assert "it has no bot.py" in visitor.get("/bots/tardy")
    assert visitor.get("/api/bots/tardy")["status"] == "refused"


@pytest.mark.parametrize("how", [{}, {"shared": True}, {"headers": {"X-Real-IP": "127.0.0.1"}}], ids=str)
def test_without_the_secret_nothing_private_is_shown_even_on_loopback(ladder, how):
    shown = everything(Visitor(ladder, private=False, **how))
    assert secrets_in(shown) == set()
    assert "tardy" not in shown
    assert "bot.py" not in shown


@pytest.mark.parametrize("path", ["/bots/{}", "/api/bots/{}@1", "/api/games?bot={}", "/games?against={}"])
def test_without_the_secret_a_refused_name_cannot_be_told_from_an_unknown_one(ladder, path):
    visitor = Visitor(ladder, private=False)
    answers = {
        str(visitor.get(path.format(name), 404)).replace(name, "") for name in ("tardy", "tardi", "zzz")
    }
    assert len(answers) == 1


def test_a_refused_entry_stays_hidden_after_it_is_withdrawn(tmp_path):
    with Store.for_writing(ladder := empty_ladder(tmp_path)) as store:
        store.entries.refuse("tardy", "it has no bot.py")
        store.entries.set_status("tardy", EntryStatus.WITHDRAWN)
    assert "tardy" not in str(Visitor(ladder, private=False).get("/api/standings"))


@pytest.mark.parametrize(
    ("host", "shared", "status"),
    [
        ("127.0.0.1:8000", False, 200),
        ("[::1]:8000", False, 200),
        ("LOCALHOST", False, 200),
        ("localhost.invalid", False, 403),
        ("127.0.0.1.invalid:8000", False, 403),
        ("classroom.invalid", True, 200),
    ],
)
def test_an_unshared_server_answers_only_to_its_own_names(ladder, host, shared, status):
    response = Visitor(ladder, private=False, shared=shared, headers={"Host": host}).ask("/static/live.js")
    assert response.status_code == status


def test_it_only_reads(ladder, visitor):
    def files():
        return {path: path.read_bytes() for path in ladder.parent.rglob("*") if path.is_file()}

    before = files()
    everything(visitor)
    assert {visitor.ask(path, "POST").status_code for path in SECTIONS} == {405}
    assert files() == before


@pytest.mark.parametrize("path", ["/", "/api/standings", "/nowhere"])
def test_every_answer_is_confined(visitor, path):
    headers = visitor.ask(path).headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["x-content-type-options"] == "nosniff"


def test_the_standings_are_those_of_the_command(ladder, visitor, arena):
    printed = json.loads(arena("standings", "--json", "--ladder", ladder).stdout)
    assert visitor.get("/api/standings") == printed | {"progress": None}


def test_every_link_leads_somewhere(visitor):
    starts = ["/", "/head-to-head", "/games?fault=1&page=2", f"/bots/{quote(AWKWARD, safe='')}", "/bots/ann"]
    found = {link for path in starts for link in re.findall(r'(?:href|src)="(/[^"#]*)', visitor.get(path))}
    assert {"/bots/..@1", "/bots/ann@1", "/games?fault=1"} <= found
    for link in found:
        visitor.get(html.unescape(link))


def test_games_are_filtered_and_paged(visitor):
    def search(query):
        return visitor.get(f"/api/games?{query}")

    assert [search(query)["total"] for query in ("", "bot=ANN", "bot=ann@1", "fault=true")] == [90, 60, 0, 30]
    lost = search(f"bot=ann&against={quote(MARKUP)}&lost=1&limit=30")["games"]
    assert lost
    assert {game["seats"][game["winner"]] for game in lost} == {MARKUP}
    assert search("limit=7&page=2")["games"] == search("limit=14")["games"][7:]
    assert "no such page" in visitor.get("/games?page=6")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/games?page=0", 400, "from 1 to"),
        ("/games?page=two", 400, "whole number"),
        ("/games?page=" + "9" * 5000, 400, "whole number"),
        ("/games?fault=maybe", 400, "1 or 0"),
        ("/games?lost=1", 400, "choose the bot"),
        ("/games?bot=anne", 404, "Did you mean"),
        ("/games/nonsense", 404, "is not a game"),
        ("/games/0123456789-1", 404, "has no game"),
        ("/bots/ann@3", 404, "no version 3"),
        ("/bots/%00%ff%1b", 404, "bot on this ladder"),
        ("/nowhere", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_address_is_explained(visitor, path, status, words):
    assert words in visitor.get(path, status)
    assert words in visitor.get(f"/api{path}", status)["error"]


def test_limits_on_what_can_be_fetched(visitor):
    assert "1 to 1,000" in visitor.get("/api/games?limit=1001", 400)["error"]
    visitor.get("/static/..%2Froutes.py", 404)


@pytest.mark.parametrize("bots", ["[]", "[random, tactician]"])
def test_a_ladder_that_has_not_run_has_all_its_pages(tmp_path, bots):
    visitor = Visitor(empty_ladder(tmp_path, f"bots: {bots}"))
    for path in SECTIONS:
        visitor.get(path)
    assert ("No bots yet" if bots == "[]" else "No games yet") in visitor.get("/")
    assert [path.name for path in tmp_path.iterdir()] == ["ladder.yaml"]


def test_only_the_organiser_is_told_what_is_wrong_with_the_files(tmp_path):
    ladder = empty_ladder(tmp_path, "seets: 2")
    assert "seets" in Visitor(ladder).get("/", 503)
    assert "seets" not in Visitor(ladder, private=False).get("/", 503)
    store_path(ladder).parent.mkdir()
    store_path(ladder).write_text("not a store" * 100)
    assert "damaged" in Visitor(ladder).get("/api/standings", 503)["error"]


def test_the_end_of_a_run_is_seen_at_once(tmp_path):
    ladder = empty_ladder(tmp_path)
    visitor = Visitor(ladder)
    with Store.for_writing(ladder) as store, store.running.lock():
        store.running.publish(RunProgress(5, 10, 2.5, 2.0))
        assert visitor.get("/api/standings")["progress"]["games_per_second"] == 2.5
        fill(store, ["a", "b"], 10)
    after = visitor.get("/api/standings")
    assert (after["games"], after["progress"]) == (10, None)


def test_a_large_field_and_a_long_log_are_cut_and_say_so(visitor, monkeypatch):
    monkeypatch.setattr(pages, "HEAT_MAP_BOTS", 2)
    monkeypatch.setattr(pages, "LOG_SHOWN", 10)
    assert "the best 2 of 4 bots" in visitor.get("/head-to-head")
    page = visitor.get(f"/bots/{quote(MARKUP)}")
    assert "This is the end of the log" in page
    assert LOG not in page
