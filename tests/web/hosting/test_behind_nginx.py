"""The real `arena host` with Docker, behind nginx with TLS and a path prefix, in Chromium."""

import json
import re
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect

from tests.organiser import EAGER
from tests.sandbox.traces import eventually
from tests.web.conftest import PATIENCE_MS
from tests.web.hosting.hosts import SUBMIT, bearer
from tests.web.hosting.proxy import nginx

BROKEN = (
    "from arena_sdk import Bot\nclass Broken(Bot):\n    def play(self, turn):\n        return {}['hand']\n"
)


@pytest.fixture
def contest(arena, tmp_path, tmp_path_factory):
    """Its public address, Otter's token, and the proxy's certificate."""
    (tmp_path / "ladder.yaml").write_text("bots: [random]\ngames: 20\nhosting: {max_upload: 2MiB}\n")
    token = json.loads(arena("invite", "Otter", "--json").stdout)["invitations"][0]["token"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://127.0.0.1:{port}/uno/"
    options = ["--port", "0", "--workers", "1", "--url", url, "--trust-proxy"]
    with ExitStack() as stack:
        command = [sys.executable, "-m", "arena", "host", *options]
        host = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        stack.callback(host.terminate)
        upstream = re.search(r"http://127.0.0.1:\d+", host.stdout.readline())[0]
        certificate = stack.enter_context(nginx(tmp_path_factory.mktemp("nginx"), port, upstream))
        eventually(certificate.with_name("pid").exists)
        yield url, token, certificate


@pytest.mark.docker
@pytest.mark.browser
@pytest.mark.nginx
def test_an_entrant_reads_why_a_bot_failed_and_sees_a_good_one_enter_the_standings(contest, tab, tmp_path):
    url, token, certificate = contest
    (tmp_path / "broken.py").write_text(BROKEN)
    (tmp_path / "my_bot").mkdir()
    (tmp_path / "my_bot/bot.py").write_text(EAGER)
    with tab.context.browser.new_context(ignore_https_errors=True) as browser:
        browser.set_default_timeout(PATIENCE_MS)
        complaints = []
        browser.on("console", lambda message: complaints.append(message.text))
        browser.on("weberror", lambda error: complaints.append(error.error))
        page = browser.new_page()
        page.goto(url)
        page.get_by_role("link", name="My bot").click()
        page.get_by_label("Token").fill(token)
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("heading", name="Otter")).to_be_visible()
        (cookie,) = browser.cookies()
        assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/uno/", True, True)

        page.locator("#file").set_input_files(tmp_path / "broken.py")
        page.get_by_role("button", name="Hand in").click()
        expect(page.locator("#latest .reason")).to_contain_text("KeyError: 'hand'")

        page.locator("#folder").set_input_files(tmp_path / "my_bot")
        page.get_by_role("button", name="Hand in").click()
        expect(page.locator("#latest")).to_contain_text("my_bot.tar.gz")
        page.get_by_role("link", name="Standings").click()
        expect(page.locator("tr[data-key=Otter] .games")).to_have_text("20")
        page.get_by_role("link", name="My bot").click()
        expect(page.locator("#latest")).to_contain_text("It passed the check, and is version 1.")
        assert complaints == []

        oversized = """async (path) => {
            const answer = await fetch(path, {method: "POST", body: new Blob([new Uint8Array(3e7)])});
            return [answer.status, (await answer.json()).error];
        }"""
        status, error = page.evaluate(oversized, url + SUBMIT)
        assert (status, "2MiB" in error) == (413, True)

    trusted = ssl.create_default_context(cafile=certificate)
    refusal = httpx.post(url + SUBMIT, headers=bearer("wrong"), content=bytes(2**24), verify=trusted)
    assert refusal.status_code == 401
    assert token not in certificate.with_name("access.log").read_text()
