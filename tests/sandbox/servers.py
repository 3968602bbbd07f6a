"""A package index and an image registry on loopback, which fail in whatever way a test asks."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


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


def replying(*reply):
    return lambda request: request.reply(*reply)
