"""The connection to a Dask scheduler: every call has a deadline, and every failure becomes one message."""

import logging
import re
import sysconfig
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from importlib import metadata
from typing import Any, TypeVar

import distributed

from arena.errors import BadArgument, MachineError

_CONNECT_SECONDS = 15.0
_ANSWER_SECONDS = 60.0
_DISTRIBUTION = "uno-arena"
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-f:]+\]):(?P<port>\d{1,5})")

T = TypeVar("T")


class _Client(distributed.Client):
    def __del__(self) -> None:
        """After a failed connection, Dask's would hold up the exit for 30 s, and print a traceback."""


class Scheduler:
    def __init__(self, address: str) -> None:
        self.address = _checked(address)
        self._client = _connect(self.address)

    def ask(self, question: Callable[[Any], T]) -> T:
        """Call `question` with Dask's client. A scheduler that is gone or silent raises MachineError."""
        try:
            if self._client.status != "running":
                raise ConnectionError
            return _within(_ANSWER_SECONDS, lambda: question(self._client))
        except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
            raise MachineError(
                f"the Dask scheduler at {self.address} has stopped answering. Start it, and run this again."
            ) from error

    def check_version(self) -> None:
        """The scheduler unpacks each task, so it needs our code as much as the workers do."""
        version: object = None
        with suppress(metadata.PackageNotFoundError):
            version = self.ask(lambda client: client.run_on_scheduler(metadata.version, _DISTRIBUTION))
        if problem := _mismatch(version):
            raise MachineError(f"the Dask scheduler at {self.address} {problem}")

    def threads(self) -> dict[str, int]:
        """By the address of each worker."""
        return dict(self.ask(lambda client: client.nthreads()))

    def problems(self, workers: list[str]) -> dict[str, str | None]:
        """What is wrong with the versions of each worker, if anything. Those out of reach are left out."""
        versions = self._ask_each(workers, metadata.version, _DISTRIBUTION)
        pythons = self._ask_each(workers, sysconfig.get_python_version)
        return {
            worker: _mismatch(versions[worker]) or _other_python(pythons[worker])
            for worker in workers
            if worker in versions and worker in pythons
        }

    def close(self) -> None:
        with suppress(Exception):
            _within(3, lambda: self._client.close(timeout=2))

    def _ask_each(self, workers: list[str], question: Callable[..., str], *given: str) -> dict[str, object]:
        answers = self.ask(lambda client: client.run(question, *given, workers=workers, on_error="return"))
        return {worker: answer for worker, answer in answers.items() if not isinstance(answer, OSError)}


def _within(seconds: float, call: Callable[[], T]) -> T:
    """Dask's own timeouts miss a peer that accepts a connection and then says nothing."""
    answer: Future[T] = Future()

    def attempt() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return answer.result(seconds)


def _connect(address: str) -> Any:
    for library in ("distributed", "tornado"):  # they log with tracebacks what we put into one message
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    security = _tls() if address.startswith("tls:") else None
    connect = partial(_Client, address, timeout=_CONNECT_SECONDS, set_as_default=False, security=security)
    try:
        return _within(_CONNECT_SECONDS + 1, connect)
    except Exception as error:  # Dask raises OSError, TypeError or RuntimeError, by how far it came
        cause = str(error.__cause__ or error).rpartition(">: ")[2] or "no reply"
        raise MachineError(
            f"no Dask scheduler answers at {address} ({cause}). Check that `dask scheduler` runs there, "
            "and that both sides use TLS with the same CA, or neither does."
        ) from error


def _checked(address: str) -> str:
    found = _ADDRESS.fullmatch(address.strip().lower().rstrip("/"))
    if not found or not 0 < int(found["port"]) < 2**16:
        raise BadArgument(
            f'cluster: "{address[:80]}" is not an address. Write tcp://HOST:8786 or tls://HOST:8786, '
            "as `dask scheduler` prints it."
        )
    return found[0] if found[1] else f"tcp://{found[0]}"


def _tls() -> Any:
    advice = (
        "Name the files in DASK_DISTRIBUTED__COMM__TLS__CA_FILE, DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT "
        "and DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY, or in Dask's configuration."
    )
    security = distributed.Security()
    try:
        context = security.get_connection_args("client")["ssl_context"]
    except OSError as error:
        raise BadArgument(f"cluster: a TLS file cannot be used ({error}). {advice}") from error
    if context is None:
        raise BadArgument(f"cluster: a tls:// address needs a certificate. {advice}")
    return security


def _mismatch(theirs: object) -> str | None:
    ours = metadata.version(_DISTRIBUTION)
    if theirs == ours:
        return None
    has = f"uno-arena {theirs}" if isinstance(theirs, str) else "no uno-arena"
    return f"has {has}, and this machine has {ours}. Install the same version there."


def _other_python(theirs: object) -> str | None:
    ours = sysconfig.get_python_version()
    if theirs == ours:
        return None
    return (
        f"has Python {theirs}, and this machine has {ours}, for which bots' requirements are chosen. "
        f"Start it with Python {ours}."
    )
