"""An entrant who types the real commands, and a proxy on loopback that can misbehave."""

import io
import sys
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.tasks import Tasks, Verdict
from tests.organiser import EAGER


class Entrant:
    """It has ARENA_TOKEN and bot.py. A command's pauses take no time: each calls the next of `meanwhile`."""

    def __init__(self, name, host, organiser, monkeypatch):
        self.name, self.url, self.folder = name, host.url, organiser.folder
        self.meanwhile = []
        self._ladder, self._organiser, self._monkeypatch = host.ladder, organiser, monkeypatch
        self._now = 0.0
        with self.database() as database:
            database.write("DELETE FROM tasks")
            self.account = Accounts(database).add(name)
            self.token = Accounts(database).new_token(self.account)
        (self.folder / "bot.py").write_text(EAGER)
        monkeypatch.setenv("ARENA_TOKEN", self.token)
        monkeypatch.setenv("XDG_CONFIG_HOME", str(self.folder / "config"))
        for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"):
            monkeypatch.delenv(variable, raising=False)
        clock = SimpleNamespace(sleep=self._pause, monotonic=lambda: self._now)
        monkeypatch.setattr("arena.cli.remote.sending.time", clock)

    def __call__(self, *arguments, code=0, stdin=b""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        done = self._organiser(*arguments, code=code)
        done.all = done.stdout + done.stderr
        assert self.token not in done.all
        return done

    def submit(self, *arguments, code=0, to=None):
        return self("submit", *(arguments or ["bot.py"]), "--to", to or self.url, code=code)

    def database(self):
        return HostDatabase(self._ladder)

    def tasks(self):
        with self.database() as database:
            return Tasks(database).of(self.account.id)

    def on_latest(self, method, *arguments):
        """Calls a method of `Tasks` with the latest task."""
        with self.database() as database:
            return getattr(Tasks(database), method)(self.tasks()[-1], *arguments)

    def will_get(self, *verdict, **keys):
        self.meanwhile.append(lambda: self.on_latest("finish", Verdict(*verdict, **keys)))

    def _pause(self, _):
        self._now += 60
        assert self._now < 3600, "it waits for ever"
        if self.meanwhile:
            self.meanwhile.pop(0)()


class Proxy(HTTPServer):
    """It serves the host under /uno. `answer(request)` may give (status, body, headers) instead."""

    def __init__(self, host):
        super().__init__(("127.0.0.1", 0), _Request)
        self.host = host.removeprefix("http://")
        self.url = f"http://127.0.0.1:{self.server_port}/uno"
        self.answer = lambda request: None
        self.requests = []
        self._thread = threading.Thread(target=self.serve_forever, args=[0.01])

    def handle_error(self, *_):
        """The client may hang up."""

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def forward(self):
        host = HTTPConnection(self.server.host)
        try:
            host.request(self.command, self.path.removeprefix("/uno"), self.body, self.headers)
            response = host.getresponse()
            return response.status, response.read(), {}
        finally:
            host.close()

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append(f"{self.command} {self.path}")
        status, body, headers = self.server.answer(self) or self.forward()
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
