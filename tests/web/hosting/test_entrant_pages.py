import io
import os

import pytest
from playwright.sync_api import expect

from arena.bots.archives import list_archive
from arena.bots.folders import read_folder
from arena.bots.intake import read_files, wanted
from arena.host.database import host_folder
from arena.record.identity import Version
from arena.store.store import Store
from arena.web.hosting.entrant_pages import time_left
from tests.sandbox.traces import eventually
from tests.store.playing import enter, fill
from tests.web.hosting.hosts import bearer
from tests.web.ladders import BREAKOUT


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (-5, ""),
        (59.9, "59 s"),
        (599, "9 min 59 s"),
        (600, "10 min"),
        (36_061, "10 h 1 min"),
        (90_000, "1 day 1 h"),
    ],
)
def test_the_time_left_is_rounded_down(seconds, words):
    assert time_left(seconds) == words


def test_a_rename_and_an_erase_reach_every_page_that_is_kept(start, organiser):
    host = start()
    otter, heron = bearer(host.invite("Otter")), bearer(host.invite("Heron"))
    with Store.for_writing(host.ladder) as store:
        fill(store, ["Otter", "Heron"], 2)
        store.logs.append(Version("Otter"), "its own words")
    pages = [("", None), ("games", None), ("api/standings", None), ("me", heron), ("api/me/results", heron)]
    pages += [("api/me", otter), ("api/me/logs", otter), ("me", otter)]

    def showing(name):
        return [name in host.ask(*page).text for page in pages]

    eventually(lambda: all(showing("Otter")))
    organiser("rename", "Otter", "Stoat")
    eventually(lambda: "Stoat" in host.ask("").text)
    assert not any(showing("Otter"))
    assert "its own words" in host.ask("bots/Stoat", otter).text
    assert "its own words" not in host.ask("bots/Stoat", heron).text
    eventually(lambda: all(showing("Stoat")))
    organiser("erase", "Stoat", "--yes")
    eventually(lambda: "Stoat" not in host.ask("").text)
    assert not any(showing("Stoat"))
    assert host.ask("me", heron).is_success


def log_in(page, host, token):
    page.goto(host.address)
    page.get_by_role("link", name="My bot").click()
    page.get_by_label("Token").fill(token)
    page.get_by_role("button", name="Log in").click()


@pytest.mark.browser
def test_a_folder_arrives_as_arena_submit_would_read_it_and_its_verdict_comes_by_itself(
    start, page, tmp_path
):
    folder = tmp_path / "mon bôt"
    kept = {"bot.py": b"# hi", "empty": b"", f"{'é' * 40}/{'w' * 60}.bin": os.urandom(1024)}
    left_out = dict.fromkeys([".git/HEAD", "env/pyvenv.cfg", "env/lib/a.py", "a/__pycache__/b.pyc"], b"-")
    for name, content in (kept | left_out).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    host = start()
    log_in(page, host, token := host.invite("Otter"))
    page.locator("#folder").set_input_files(folder)
    expect(page.locator("#chosen")).to_contain_text("bot.py, empty")
    expect(page.locator("#chosen")).not_to_contain_text("more")
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#latest")).to_contain_text("It is next in the queue.")
    (receipt,) = host.ask("api/me", bearer(token)).json()["submissions"]
    expect(page.locator("#latest")).to_contain_text(receipt["sha256"])
    (upload,) = (host_folder(host.ladder) / "uploads").iterdir()
    assert read_files(wanted(list_archive(io.BytesIO(upload.read_bytes())))) == read_folder(folder) == kept

    page.locator("#file").set_input_files(folder / "bot.py")
    host.finish(receipt["id"], reason=f"it crashed\n{BREAKOUT}")
    expect(page.locator("#latest .reason")).to_contain_text("</script></pre><img")
    expect(page.locator("#chosen")).to_contain_text("bot.py")  # the update has left the choice alone
    host.revoke("Otter")
    page.evaluate("dispatchEvent(new Event('outdated'))")
    expect(page.get_by_label("Token")).to_be_visible()
    page.goto("about:blank")


@pytest.mark.browser
@pytest.mark.slow
def test_bad_choices_a_dropped_folder_and_an_activation(start, page, tmp_path):
    host = start("hosting: {max_upload: 1KiB, deadline: 2099-05-31T18:00Z}")
    with Store.for_writing(host.ladder) as store:
        enter(store, "Otter"), enter(store, "Otter", "second")
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    log_in(page, host, host.invite("Otter"))
    expect(page.locator(".tiles time")).to_contain_text("11:30")
    for name, size, words in [
        ("bot.exe", 1, "is no bot"),
        ("bot.py", 0, "empty"),
        ("a.zip", 2048, "limit is 1 KiB"),
    ]:
        page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": bytes(size)})
        expect(page.locator("#message")).to_contain_text(words)
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#message")).to_contain_text("Choose a file")
    (tmp_path / "dropped/lib").mkdir(parents=True)
    for name in ("bot.py", "lib/cards.py", ".DS_Store"):
        (tmp_path / "dropped" / name).write_text("#")
    dragged = {"items": [], "files": [str(tmp_path / "dropped")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 400, "data": dragged})
    expect(page.locator("#chosen")).to_contain_text("KiB: bot.py, lib/cards.py")
    page.get_by_role("button", name="Activate").click()
    expect(page.locator("#latest")).to_contain_text("Activation of version 1")
    expect(page.locator(".tiles time")).to_contain_text("11:30")
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_label("Token")).to_be_visible()
    browser.detach()
