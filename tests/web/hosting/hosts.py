"""A host's network side with no runner: tests make the accounts and give the verdicts."""

import socket
import sqlite3
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import httpx
import uvicorn

from arena.config.ladder import load_ladder
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase, host_folder
from arena.host.portal import Portal
from arena.host.tasks import Tasks, Verdict
from arena.store.store import Store, store_path
from arena.web.hosting.address import PublicAddress
from arena.web.hosting.application import application
from arena.web.hosting.process import server_config
from arena.web.listening import Listener

SUBMIT = "api/me/submissions?filename=bot.py"
_TLS = httpx.create_ssl_context()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Host:
    """`address` is set once something serves it."""

    def __init__(self, ladder):
        with Store.for_writing(ladder):
            self.ladder = ladder
        self.address = self.app = self.portal = None

    @contextmanager
    def in_this_process(self, url=None, trust_proxy=False):
        """The real server on a thread, so that a test can shorten its limits."""
        listener = Listener("127.0.0.1", 0)
        self.address, self.portal = listener.address, Portal(load_ladder(self.ladder), keep_open=True)
        public = PublicAddress.parse(url) if url else PublicAddress(self.address.rstrip("/"))
        with HostDatabase(self.ladder) as database, listener.socket:
            self.app = application(self.portal, database, public, trust_proxy=trust_proxy)
            server = uvicorn.Server(server_config(self.app))
            thread = threading.Thread(target=server.run, args=[[listener.socket]])
            thread.start()
            try:
                yield self
            finally:
                server.should_exit = server.force_exit = True
                thread.join()

    def invite(self, name):
        with HostDatabase(self.ladder) as database:
            accounts = Accounts(database)
            return accounts.new_token(accounts.find(name) or accounts.add(name))

    def revoke(self, name):
        with HostDatabase(self.ladder) as database:
            Accounts(database).revoke(Accounts(database).find(name))

    def finish(self, task_id, **verdict):
        with HostDatabase(self.ladder) as database:
            Tasks(database).finish(Tasks(database).find(task_id), Verdict(**verdict))

    def ask(self, path, headers=None, method="GET", **options):
        return httpx.request(method, self.address + path, headers=headers, verify=_TLS, timeout=60, **options)

    def post(self, path, headers, content=b"", status=202):
        response = self.ask(path, headers, "POST", content=content)
        assert response.status_code == status, response.text
        return response.json()

    def log_in(self, token, origin=None, headers=None):
        headers = {"Origin": origin or self.address.rstrip("/")} | (headers or {})
        return self.ask("login", headers, "POST", data={"token": token})

    def cookie(self, token):
        """The headers of a browser that has logged in."""
        cookie = self.log_in(token).headers["set-cookie"].partition(";")[0]
        return {"Cookie": cookie, "Origin": self.address.rstrip("/")}

    def connect(self, sent=b""):
        connection = socket.create_connection(("127.0.0.1", urlsplit(self.address).port), timeout=60)
        connection.sendall(sent)
        return connection

    def begin_upload(self, token, framing):
        """A connection on which the headers have been sent."""
        head = f"POST /{SUBMIT} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n{framing}\r\n\r\n"
        return self.connect(head.encode())

    def spool(self):
        return {file.name: file.stat().st_size for file in (host_folder(self.ladder) / "uploads").iterdir()}

    def state(self):
        """All that a request could change."""
        dumps = []
        for path in (store_path(self.ladder), host_folder(self.ladder) / "host.sqlite"):
            with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
                dumps.append(list(database.iterdump()))
        return dumps, self.spool()


def status_on(connection):
    return int(connection.recv(4096).split()[1])
