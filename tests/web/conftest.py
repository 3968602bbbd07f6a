import shutil
import threading
from contextlib import ExitStack

import pytest

from arena.web.server import Server
from tests.web.ladders import eventful_ladder

PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def ladder(tmp_path_factory):
    """Tests only read it."""
    return eventful_ladder(tmp_path_factory.mktemp("eventful"))


@pytest.fixture
def serve():
    """Starts a real server for a ladder, and gives it."""
    with ExitStack() as stack:

        def start(ladder):
            server = stack.enter_context(Server(ladder, "127.0.0.1", 0))
            thread = threading.Thread(target=server.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            return server

        yield start


@pytest.fixture(scope="module")
def tab():
    """One for a whole module, since Chromium takes far longer to start than a page to load."""
    from playwright.sync_api import expect, sync_playwright

    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()
        tab.set_default_timeout(PATIENCE_MS)
        yield tab


@pytest.fixture
def complaints():
    """What the browser has objected to. A test that expects something empties it."""
    return []


@pytest.fixture
def page(tab, serve, complaints):
    """Fails the test on any console message, uncaught error, dialog or outside request.

    It depends on `serve` so that the page is left before its server stops.
    """

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:")):
            complaints.append(f"outside request: {request.url}")

    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(str(error)),
        "dialog": lambda dialog: (complaints.append("a dialog"), dialog.dismiss()),
        "request": check,
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1100, "height": 650})
    tab.emulate_media(reduced_motion="reduce")
    yield tab
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert complaints == []
