"""Runs pip, and writes down what its exit code does not tell: what failed, and which index did not answer.

pip passes over an index that fails, and then reports that the package does not exist. This file is run as a
script, with the report's path and the three settings of a `Guard` before pip's arguments.
"""

import errno
import json
import logging
import re
import runpy
import sys
import traceback
from dataclasses import asdict, dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from arena.sandbox.pip_limits import Excess, Guard

_UNSATISFIABLE = {"DistributionNotFound", "UnsupportedPythonVersion", "ResolutionTooDeepError", "_NoBuilds"}
_REFUSES_URLS = "check_pypi_direct_references"  # pip's own check, which may come before the guard's
_ABSENT = (404, 410)
_FORBIDDEN = 403
_PROJECT_PAGE = re.compile(rb"pypi:repository-version|\.(whl|tar\.gz|zip)[#?\"'<]")


@dataclass
class Report:
    unsatisfiable: bool = False
    """pip found no set of wheels among those that it was shown."""
    disk_full: bool = False
    online: bool = False
    """It asked a server for something."""
    failed: dict[str, str] = field(default_factory=dict)
    """What was wrong with each request that got no proper answer, by its address."""
    blank: list[str] = field(default_factory=list)
    """Pages that list no file. A few indexes say so that they lack a project, but so does any error page."""
    excess: Excess | None = None
    direct_url: str = ""
    """The package that a wheel asks for by a URL."""


class _NoBuilds(PermissionError):
    pass


class _Witness(logging.Handler):
    def __init__(self, guard: Guard) -> None:
        super().__init__(logging.ERROR)
        self._guard = guard
        self.report = Report()
        session = import_module("pip._vendor.requests").Session
        self._request = session.request
        session.request = lambda *given, **options: self._watch(*given, **options)
        logging.getLogger("pip._internal").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        """pip logs the exception that ends it while it handles it."""
        error = sys.exception()
        while error:
            self.report.unsatisfiable |= any(kind.__name__ in _UNSATISFIABLE for kind in type(error).__mro__)
            self.report.disk_full |= getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            if any(
                frame.f_code.co_name == _REFUSES_URLS for frame, _ in traceback.walk_tb(error.__traceback__)
            ):
                self.report.direct_url = "a package"
            error = error.__cause__ or error.__context__

    def _watch(self, session: Any, method: str, url: str, *given: Any, **options: Any) -> Any:
        request = partial(self._request, session, method, url, *given, **options)
        if urlsplit(url).scheme == "file":
            return request()
        self.report.online = True
        address = public_address(url)
        try:
            response = self._guard.download(url, request) if options.get("stream") else request()
            is_page = "vnd.pypi.simple" in response.request.headers.get("Accept", "")
            if not response.ok and not (is_page and self._means_absent(session, url, response, options)):
                self.report.failed[address] = f"HTTP status {response.status_code}"
            elif response.ok and is_page:
                head = partial(self._request, session, "HEAD", headers={"Accept-Encoding": "identity"})
                self._guard.saw_page(response, self._read_page(address, response), head)
        except Exception as error:
            kind = type(error).__name__
            self.report.failed[address] = (
                "server errors" if kind == "RetryError" else f"no valid answer ({kind})"
            )
            raise
        return response

    def _means_absent(self, session: Any, url: str, response: Any, options: dict[str, Any]) -> bool:
        """An index in a storage bucket, such as PyTorch's, works and yet forbids all that it lacks."""
        if response.status_code != _FORBIDDEN:
            return response.status_code in _ABSENT

        def status(path: str) -> int:
            with self._request(session, "GET", urljoin(url, path), **options | {"stream": True}) as control:
                return int(control.status_code)

        return status("../") == 200 and status("../uno-arena-no-such-project/") == _FORBIDDEN

    def _read_page(self, address: str, response: Any) -> list[Any]:
        """Returns its files, if it is in JSON."""
        kind = response.headers.get("Content-Type", "").lower()
        if kind.startswith(("text/html", "application/vnd.pypi.simple.v1+html")):
            if not _PROJECT_PAGE.search(response.content):
                self.report.blank.append(address)
        elif kind.startswith("application/vnd.pypi.simple.v1+json") and "files" in (page := response.json()):
            return list(page["files"])
        else:
            self.report.failed[address] = "an answer that is no list of files"
        return []


def public_address(url: str) -> str:
    """Without the password or token that it may hold."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _refuse_children(event: str, _: object) -> None:
    """--only-binary has its exceptions, such as source that is named by a URL. Every build needs a child."""
    if event == "subprocess.Popen":
        raise _NoBuilds("a package would have to be built from source")


def main() -> None:
    path = Path(sys.argv.pop(1))
    sys.addaudithook(_refuse_children)
    guard = Guard(int(sys.argv.pop(1)), int(sys.argv.pop(1)), pinned=sys.argv.pop(1) == "pinned")
    guard.install()
    witness = _Witness(guard)
    try:
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
    finally:
        witness.report.excess = guard.excess
        witness.report.direct_url = guard.direct_url or witness.report.direct_url
        path.write_text(json.dumps(asdict(witness.report)))


if __name__ == "__main__":
    main()
