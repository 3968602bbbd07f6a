"""A package index and an image registry on loopback, which fail in whatever way a test asks."""

import contextlib
import json
import os
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_CHUNK = 2**14


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.answer(self)

    def do_HEAD(self):
        self.server.answer(self)

    def reply(self, status, body=b"", kind="text/html", length=None):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Index(ThreadingHTTPServer):
    """Serves the wheels in `folder`, unless `pages` or `files` holds another reply for those."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/simple"
        self.absent = 404
        self.pages = self.files = None
        folder.mkdir()

    def answer(self, request):
        area, _, name = request.path.strip("/").partition("/")
        if failure := self.pages if area == "simple" else self.files:
            return failure(request)
        if area == "files":
            return request.reply(200, (self.folder / name).read_bytes(), "application/zip")
        links = [f'<a href="/files/{file.name}">file</a>' for file in self.folder.glob(f"{name}-*")]
        return request.reply(200 if links or not name else self.absent, "".join(links).encode())


class MeteredIndex(Index):
    """Counts the bytes of wheels that it sends. `sizes` says where it announces them, if anywhere.

    With `metadata` it serves each wheel's metadata apart, as PyPI does.
    """

    def __init__(self, folder):
        super().__init__(folder)
        self.sizes = "header"
        self.metadata = False
        self.served = 0
        self.asked = []

    def answer(self, request):
        area, _, name = request.path.strip("/").partition("/")
        self.asked.append(name)
        if area == "simple":
            files = [self._listing(file) for file in self.folder.glob(f"{name.replace('-', '_')}-*")]
            page = json.dumps({"meta": {"api-version": "1.1"}, "files": files})
            return request.reply(200, page.encode(), "application/vnd.pypi.simple.v1+json")
        if name.endswith(".metadata"):
            with zipfile.ZipFile(self.folder / name.removesuffix(".metadata")) as wheel:
                (facts,) = (each for each in wheel.namelist() if each.endswith("/METADATA"))
                return request.reply(200, wheel.read(facts), "text/plain")
        with contextlib.suppress(ConnectionError):
            return self._send(request, (self.folder / name).read_bytes())

    def _listing(self, file):
        size = {"page": {"size": file.stat().st_size}, "lie": {"size": 1}}.get(self.sizes, {})
        return {"filename": file.name, "url": f"/files/{file.name}", "core-metadata": self.metadata, **size}

    def _send(self, request, body):
        request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHUNK)
        request.send_response(200)
        request.send_header("Cache-Control", "max-age=3600")
        if self.sizes == "header":
            request.send_header("Content-Length", str(len(body)))
        request.end_headers()
        for start in range(0, len(body) if request.command == "GET" else 0, _CHUNK):
            self.served += request.wfile.write(body[start : start + _CHUNK])


class Registry(ThreadingHTTPServer):
    """Has no image, and says so with `status`."""

    def __init__(self, status):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status = status

    def answer(self, request):
        errors = {
            "errors": [{"code": "MANIFEST_UNKNOWN" if self.status == 404 else "UNKNOWN", "detail": "latest"}]
        }
        request.reply(
            200 if request.path == "/v2/" else self.status, json.dumps(errors).encode(), "application/json"
        )


@contextlib.contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def as_pips_own(index, monkeypatch):
    """Serves it as the only index that pip knows, with empty caches."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    monkeypatch.setenv("PIP_RESUME_RETRIES", "0")
    monkeypatch.setenv("XDG_CACHE_HOME", str(index.folder.parent / "cache"))
    with serving(index):
        yield index


def replying(*reply):
    return lambda request: request.reply(*reply)
