import re

import pytest
from playwright.sync_api import expect

from arena.report.games import GameFilter, list_games
from arena.store.running import RunProgress
from arena.store.store import Store
from tests.store.playing import enter, fill
from tests.web.ladders import BREAKOUT_AS_TEXT, LOG, MARKUP, NOTE, TRACEBACK, empty_ladder

pytestmark = pytest.mark.browser


def test_the_standings_follow_a_run(page, serve, tmp_path, complaints):
    ladder = empty_ladder(tmp_path, "games: 40")
    server = serve(ladder)
    page.goto(server.address)
    expect(page.locator("main")).to_contain_text("No bots yet")
    page.evaluate("window.neverReloaded = true")
    names = page.locator(".standings .bot")

    with Store.for_writing(ladder) as store, store.running.lock():
        fill(store, ["ann", "bob"], 40, weak=["bob"])
        store.running.publish(RunProgress(40, 120, 1234.0, 30.0))
        expect(page.locator("#progress")).to_contain_text("1,234 games a second")
        expect(page.locator("#progress")).to_contain_text("40 of 120")
        expect(names).to_have_text(["ann", "bob"])
        expect(page.locator(".tie")).to_have_count(0)
        fill(store, ["ann", "cy"], 40, weak=["ann"])
        fill(store, ["bob", "cy"], 40, weak=["bob"])

    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#played")).to_have_text("120 games")
    expect(names).to_have_text(["cy", "ann", "bob"])
    bars = [bar.bounding_box()["x"] for bar in page.locator(".reach").all()]
    assert bars[0] > bars[1] > bars[2]
    assert page.evaluate("window.neverReloaded")
    assert complaints == []

    ladder.write_text("games: [")
    expect(page.locator("#offline")).to_be_visible()
    expect(names).to_have_count(3)
    page.goto("about:blank")
    assert all("503" in complaint for complaint in complaints)
    complaints.clear()


def test_a_knockout_has_a_bracket_and_equals_are_marked_as_tied(page, serve, tmp_path):
    ladder = empty_ladder(tmp_path, "format: knockout\ngames: 4")
    with Store.for_writing(ladder) as store:
        for name in ("ann", "bob", MARKUP):
            enter(store, name)
        fill(store, ["bob", MARKUP], 4, weak=["bob"], meeting=1)
    page.goto(serve(ladder).address)
    expect(page.locator(".tie")).not_to_have_count(0)
    page.click("nav >> text=Stages")
    expect(page.locator(".feeders .bot")).to_have_text(["ann", MARKUP, "bob"])
    expect(page.locator(".pairing.open .bot")).to_have_text(["ann", MARKUP])


def assert_fits_and_is_text(page, *texts):
    for text in (MARKUP, *texts):
        expect(page.locator("main")).to_contain_text(text)
    assert page.locator("[onerror]").count() == 0
    assert not re.search("[\x1b\u202e]", page.inner_text("body"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_what_bots_are_called_and_write_is_text_on_every_page_of_a_phone(page, serve, ladder):
    page.set_viewport_size({"width": 360, "height": 640})
    server = serve(ladder)
    page.goto(server.secret.link)
    page.goto(f"{server.address}head-to-head")
    assert_fits_and_is_text(page)

    page.click("nav >> text=Games")
    page.select_option("[name=bot]", MARKUP)
    page.check("[name=fault]")
    page.click("button >> text=Show")
    expect(page.locator("h2")).to_have_text("30 games")
    assert_fits_and_is_text(page)

    page.click("nav >> text=Standings")
    expect(page).to_have_title(f"Standings · {MARKUP} cup")
    assert_fits_and_is_text(page)

    page.locator(".standings .bot", has_text=MARKUP).click()
    assert_fits_and_is_text(page, LOG + BREAKOUT_AS_TEXT)

    page.locator(".fault-list a").first.click()
    expect(page.locator("#now")).to_contain_text(f"{MARKUP} runs out of time: no answer in 100ms")
    assert_fits_and_is_text(page, NOTE + BREAKOUT_AS_TEXT, TRACEBACK + BREAKOUT_AS_TEXT)

    page.select_option("#view", label="ann")
    expect(page.locator("#now")).to_contain_text("runs out of time")
    expect(page.locator("#now")).not_to_contain_text("private-")


@pytest.mark.parametrize("mark", "?#")
def test_the_secret_leaves_the_address_and_no_script_can_read_it(page, serve, ladder, mark):
    servers = serve(ladder), serve(ladder)
    for server in servers:
        page.goto(server.address)
        expect(page.locator("main")).not_to_contain_text("tardy")
        page.goto(server.secret.link.replace("?", mark))
        expect(page.locator("main")).to_contain_text("tardy was refused")
        assert (page.url, page.evaluate("document.cookie")) == (server.address, "")
    page.goto(servers[0].address)
    expect(page.locator("#private")).to_be_visible()


@pytest.mark.slow
def test_the_static_site_works_from_disk(page, arena, ladder, tmp_path):
    arena("site", "my site", "--ladder", ladder)
    page.goto((tmp_path / "my site" / "index.html").as_uri())
    expect(page.locator(".masthead")).to_have_css("display", "flex")
    page.locator(".standings .bot", has_text=MARKUP).click()
    assert_fits_and_is_text(page)
    page.click("nav >> text=Games")
    page.locator(".highlight").first.click()
    expect(page.locator("#counter")).to_contain_text("Step 1 of")
    page.click("#last")
    expect(page.locator(".verdict")).to_contain_text("wins")


@pytest.mark.parametrize("private", [False, True])
def test_a_replay_is_one_file_with_the_bots_words_only_if_asked(page, arena, ladder, tmp_path, private):
    with Store.for_reading(ladder) as store:
        game = list_games(store, GameFilter(fault=True)).games[0].id
    arena("replay", game, "--html", "game.html", "--ladder", ladder, *["--private"] * private)
    assert [path.name for path in tmp_path.iterdir()] == ["game.html"]
    assert ("private-" in (tmp_path / "game.html").read_text()) is private
    page.goto((tmp_path / "game.html").as_uri())
    page.click(".mark.fault")
    assert_fits_and_is_text(page, "runs out of time", *[NOTE + BREAKOUT_AS_TEXT] * private)
