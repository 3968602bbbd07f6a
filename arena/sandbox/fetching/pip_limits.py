"""Runs inside pip, and stops it before it fetches or unpacks too much, or follows a URL that a wheel names.

pip has no options for this, so these are wrappers round its own methods.
"""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

_PARTIAL_CONTENT = 206
_BLOCK = 4096  # what the smallest file takes on a disk


class Excess(NamedTuple):
    stage: Literal["download", "unpacked"]
    sizes: dict[str, int]
    """In bytes, by the file's name. pip may not have come to every wheel."""


class Cuda(NamedTuple):
    """A torch that needs CUDA. With those packages it is far over any limit, so none of them is fetched."""

    version: str
    needed_by: str
    packages: list[str]


class _Stop(BaseException):
    """pip would take an `Exception` for a failure that is worth another try."""


class Guard:
    """Sizes are counted as pip asks for files, so it makes no difference which of them its cache has."""

    def __init__(self, max_download: int, max_unpacked: int, *, pinned: bool) -> None:
        """`pinned` wheels were accepted at a submission, and release 0.1.0 let those name URLs."""
        self._pinned = pinned
        self.excess: Excess | None = None
        self.direct_url = ""
        self.cuda: Cuda | None = None
        self.latest = ""
        """The name of the file that pip last asked for."""
        self._most = {"download": max_download, "unpacked": max_unpacked}
        self._listed: dict[str, int] = {}
        """The sizes that the indexes' pages give, by address."""
        self._downloads: dict[str, int] = {}
        self._received: dict[str, int] = {}
        self._unpacked: dict[str, int] = {}
        self._head: Callable[[str], Any] | None = None

    def install(self) -> None:
        preparer = import_module("pip._internal.operations.prepare").RequirementPreparer
        resolver = import_module("pip._internal.resolution.resolvelib.resolver").Resolver
        wrap(preparer, "prepare_linked_requirement", self._prepare)
        wrap(preparer, "prepare_linked_requirements_more", self._fetch_rest)
        wrap(resolver, "resolve", self._resolve)
        wrap(zipfile.ZipFile, "__init__", self._open_zip)

    @property
    def received(self) -> int:
        return sum(self._received.copy().values())  # a copy, since another thread asks

    def saw_page(self, response: Any, files: list[Any], head: Callable[[str], Any]) -> None:
        """`files` are those of a page in JSON. `head` makes a HEAD request for a URL."""
        self._head = head
        for file in files:
            if type(file.get("size")) is int and file.get("url"):
                self._listed[_address(urljoin(response.url, file["url"]))] = file["size"]

    def download(self, url: str, request: Callable[[], Any]) -> Any:
        """The response to `request`, whose body is counted as pip reads it."""
        self.latest = Path(_address(url)).name
        self._count(url, self._listed.get(_address(url), 0))
        response = request()
        if not response.ok:
            return response
        if response.status_code != _PARTIAL_CONTENT:
            self._received[url] = 0
        self._count(url, _length(response))
        stream = response.raw.stream

        def counted(*given: Any, **options: Any) -> Iterator[bytes]:
            for chunk in stream(*given, **options):
                self._received[url] = self._received.get(url, 0) + len(chunk)
                self._count(url, self._received[url])
                yield chunk

        response.raw.stream = counted
        return response

    def _prepare(self, prepare: Any, preparer: Any, wanted: Any, *given: Any, **options: Any) -> Any:
        if wanted.original_link and not self._pinned:
            self.direct_url = wanted.name
            raise _Stop
        if wanted.link.is_file:
            self._count(wanted.link.url, Path(wanted.link.file_path).stat().st_size)
        wheel = prepare(preparer, wanted, *given, **options)
        if wheel.canonical_name == "torch" and not self._pinned:
            needs = (each.name.lower() for each in wheel.iter_dependencies())
            if cuda := sorted(name for name in needs if name.startswith(("nvidia", "cuda"))):
                self.cuda = Cuda(str(wheel.version), getattr(wanted.comes_from, "name", ""), cuda)
                raise _Stop
        return wheel

    def _resolve(self, resolve: Any, resolver: Any, *given: Any, **options: Any) -> Any:
        """The wheels are fetched even for a dry run, since only that shows whether their sizes are true."""
        chosen = resolve(resolver, *given, **options)
        wanted = list(chosen.requirements.values())
        resolver.factory.preparer.prepare_linked_requirements_more(wanted)
        paths = [each.local_file_path for each in wanted]
        self._limit("unpacked", {path: self._unpacked[path] for path in paths})
        return chosen

    def _fetch_rest(self, fetch: Any, preparer: Any, wanted: Any) -> None:
        """Where an index serves the metadata apart, pip has chosen the wheels without fetching any."""
        unfetched = [each for each in wanted if each.needs_more_preparation]
        self._downloads |= {_address(each.link.url): self._announced(each.link) for each in unfetched}
        self._limit("download", self._downloads)
        fetch(preparer, unfetched)
        for each in unfetched:
            each.needs_more_preparation = False

    def _announced(self, link: Any) -> int:
        if size := self._listed.get(_address(link.url)) or self._downloads.get(_address(link.url)):
            return max(size, 0)
        with suppress(Exception):  # the download itself will show what is wrong
            if self._head and (response := self._head(link.url_without_fragment)).ok:
                return _length(response)
        return 0

    def _open_zip(self, open_zip: Any, archive: zipfile.ZipFile, *given: Any, **options: Any) -> None:
        """pip unpacks a wheel's metadata long before the rest. No member gives more bytes than it lists."""
        open_zip(archive, *given, **options)
        if path := archive.filename:
            self._unpacked[path] = sum(max(member.file_size, _BLOCK) for member in archive.infolist())
            self._limit("unpacked", {path: self._unpacked[path]})

    def _count(self, url: str, size: int) -> None:
        address = _address(url)
        self._downloads[address] = max(size, self._downloads.get(address, 0))
        self._limit("download", self._downloads)

    def _limit(self, stage: Literal["download", "unpacked"], sizes: dict[str, int]) -> None:
        if sum(sizes.values()) > self._most[stage]:
            self.excess = Excess(stage, {Path(place).name: size for place, size in sizes.items()})
            raise _Stop


def wrap(owner: type, method: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` is called in the method's place, with the method and then its arguments."""
    original = getattr(owner, method)
    setattr(owner, method, lambda *given, **options: wrapper(original, *given, **options))


def _address(url: str) -> str:
    """The same for each spelling of a file's URL, and with no password."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] + unquote(parts.path)


def _length(response: Any) -> int:
    length = response.headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else 0
