"""Runs pip, and writes down what its exit code does not tell: what failed, and which index did not answer.

pip passes over an index that fails, and then reports that the package does not exist. This file is run as a
script, with the report's path, the three settings of a `Guard` and the values of markers, in JSON, before
pip's arguments.
"""

import errno
import json
import logging
import re
import runpy
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from packaging.utils import canonicalize_name

from arena.sandbox.fetching.pip_limits import Cuda, Excess, Guard, wrap
from arena.sandbox.fetching.unmet import Unmet

PROGRESS_FILE = "progress.txt"
PROGRESS_SECONDS = 0.25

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
    cuda: Cuda | None = None
    direct_url: str = ""
    """The package that a wheel asks for by a URL."""
    unmet: list[Unmet] = field(default_factory=list)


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
        self._on_index: set[str] = set()
        finder = import_module("pip._internal.index.package_finder")
        wrap(finder.LinkEvaluator, "evaluate_link", self._see_file)
        factory = import_module("pip._internal.resolution.resolvelib.factory").Factory
        wrap(factory, "get_installation_error", self._give_up)

    def _see_file(self, evaluate: Any, evaluator: Any, link: Any) -> Any:
        name = canonicalize_name(evaluator.project_name)
        if canonicalize_name(link.filename).startswith(f"{name}-"):
            self._on_index.add(name)
        return evaluate(evaluator, link)

    def _give_up(self, explain: Any, factory: Any, error: Any, *given: Any) -> Any:
        with suppress(AttributeError):  # With another pip, or for a Python version, its own words will do.
            self.report.unmet = [self._unmet(factory, *cause) for cause in error.causes]
        return explain(factory, error, *given)

    def _unmet(self, factory: Any, requirement: Any, parent: Any) -> Unmet:
        name, wanted = requirement.project_name, requirement.get_candidate_lookup()[1].specifier
        versions = [each.version for each in factory._finder.find_all_candidates(name)]
        finals = [each for each in versions if not each.is_prerelease] or versions
        return Unmet(
            name,
            f"{name}{wanted}",
            parent.project_name if parent else "",
            name in self._on_index,
            str(max(finals, default="")),
            any(wanted.filter(versions)),
        )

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


def _judge_markers_by(facts: dict[str, str]) -> None:
    """`--platform` and `--python-version` choose the wheels, but not what the wheels ask for."""

    def evaluate(original: Any, marker: Any, environment: Any = None, *given: Any, **options: Any) -> Any:
        return original(marker, facts | dict(environment or {}), *given, **options)

    wrap(import_module("pip._vendor.packaging.markers").Marker, "evaluate", evaluate)


def _tell_progress(guard: Guard) -> None:
    while True:
        time.sleep(PROGRESS_SECONDS)
        if guard.latest:
            name = guard.latest.partition("-")[0][:80]
            with suppress(OSError):
                Path(PROGRESS_FILE).write_text(
                    f"{name}, {guard.received >> 20:,} MiB so far", encoding="utf-8"
                )


def main() -> None:
    path = Path(sys.argv.pop(1))
    sys.addaudithook(_refuse_children)
    guard = Guard(int(sys.argv.pop(1)), int(sys.argv.pop(1)), pinned=sys.argv.pop(1) == "pinned")
    guard.install()
    _judge_markers_by(json.loads(sys.argv.pop(1)))
    witness = _Witness(guard)
    threading.Thread(target=_tell_progress, args=[guard], daemon=True).start()
    try:
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
    finally:
        witness.report.excess, witness.report.cuda = guard.excess, guard.cuda
        witness.report.direct_url = guard.direct_url or witness.report.direct_url
        path.write_text(json.dumps(asdict(witness.report)), encoding="utf-8")


if __name__ == "__main__":
    main()
