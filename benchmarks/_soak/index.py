"""A package index on loopback that has one tiny package, and can be taken down."""

import io
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PACKAGE = "soakwheel"
REFUSED = "refused connections"
OUTAGES = ("503", "429", "403", REFUSED)


class Index:
    def __init__(self) -> None:
        self.outage: str | None = None
        self.turned_away = 0
        """The requests that got an outage's status."""
        self._wheels: dict[str, bytes] = {}
        self._bind(0)
        self._listen()
        self.url = f"http://127.0.0.1:{self._server.server_port}/simple"

    def publish(self) -> str:
        """Add a version, which no cache or image can have yet. Returns the requirement for it."""
        version = len(self._wheels) + 1
        self._wheels = self._wheels | {f"{PACKAGE}-{version}-py3-none-any.whl": _wheel(version)}
        return f"{PACKAGE}=={version}"

    def go_down(self, outage: str) -> None:
        self.outage = outage
        if outage == REFUSED:
            self.close()
            self._bind(self._server.server_port)  # so that no other program takes the port meanwhile

    def come_back(self) -> None:
        if self.outage == REFUSED:
            self._listen()
        self.outage = None

    def close(self) -> None:
        if self._thread.is_alive():
            self._server.shutdown()
            self._thread.join()
        self._server.server_close()

    def _answer(self, path: str) -> tuple[int, bytes]:
        if (outage := self.outage) and outage != REFUSED:
            self.turned_away += 1
            return int(outage), b""
        if wheel := self._wheels.get(path.removeprefix("/")):
            return 200, wheel
        if path.rstrip("/") == f"/simple/{PACKAGE}":
            return 200, "".join(f'<a href="/{name}">{name}</a>' for name in self._wheels).encode()
        return 404, b""

    def _bind(self, port: int) -> None:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                status, body = answer(self.path)
                with suppress(ConnectionError):  # pip may have been killed with its worker
                    self.send_response(status)
                    self.send_header("Content-Type", "application/zip" if body[:2] == b"PK" else "text/html")
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler, bind_and_activate=False)
        self._server.server_bind()

    def _listen(self) -> None:
        self._server.server_activate()
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True)
        self._thread.start()


def _wheel(version: int) -> bytes:
    info = f"{PACKAGE}-{version}.dist-info"
    files = {
        f"{PACKAGE}.py": f"VERSION = {version}\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {PACKAGE}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return packed.getvalue()
