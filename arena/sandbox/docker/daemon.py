"""The connection to Docker. Its failures are the machine's, never a bot's."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

import requests
import urllib3
from docker import APIClient
from docker.constants import DEFAULT_DOCKER_API_VERSION
from docker.context import ContextAPI
from docker.credentials import StoreError
from docker.errors import APIError, DockerException
from docker.utils import kwargs_from_env

from arena.errors import MachineError
from arena.sandbox.docker.ssh import Tunnels
from arena.system import WINDOWS

_TIMEOUT_SECONDS = 120
_GREETING_SECONDS = 10
_LOGIN_SECONDS = 30
_ABILITIES = {"MemoryLimit": "memory", "CpuCfsQuota": "CPU time", "PidsLimit": "processes"}


@dataclass(frozen=True)
class Daemon:
    """What `docker info` says. The machine that it describes may be a virtual or a remote one."""

    cores: int
    memory: int
    podman: bool
    reuses_layers: bool
    """Docker's classic image store loads an image without reading the layers that it already has."""
    runtimes: list[str]
    ignored_limits: list[str]
    identity: list[object]
    """It stays the same as long as the daemon and its set-up do."""


def is_podman(info: dict[str, Any]) -> bool:
    return "BuildahVersion" in info


def describe_daemon(api: APIClient) -> Daemon:
    with docker_failures("describe itself"):
        facts = api.info()
    if podman := is_podman(facts):
        # Podman makes up an id for each call, and looks for CPU quotas only where cgroup v1 has them.
        facts |= {"ID": facts.get("DockerRootDir"), "CpuCfsQuota": None}
    return Daemon(
        cores=facts.get("NCPU", 0),
        memory=facts.get("MemTotal", 0),
        podman=podman,
        reuses_layers=not podman and "io.containerd.snapshotter" not in str(facts.get("DriverStatus")),
        runtimes=sorted(facts.get("Runtimes", {})),
        ignored_limits=[limit for ability, limit in _ABILITIES.items() if facts.get(ability) is False],
        identity=[facts.get(fact) for fact in ("ID", "Name", "ServerVersion", "SecurityOptions")],
    )


def connect() -> APIClient:
    """The daemon that DOCKER_HOST or the current context names."""
    if WINDOWS:
        raise MachineError("On Windows, the arena can use Docker only if it runs inside WSL 2.")
    tunnels = None
    try:
        where = kwargs_from_env()
        if "base_url" not in where:
            where = ContextAPI.kwargs_from_context() | where
        if where.get("base_url", "").startswith("ssh://"):
            tunnels = Tunnels(where["base_url"])
            return _greet(tunnels.client, _LOGIN_SECONDS)
        return _greet(partial(APIClient, **where), _GREETING_SECONDS)
    except (DockerException, OSError) as error:
        if tunnels:
            reason = tunnels.complaint() or f"nothing came within {_LOGIN_SECONDS} s"
            raise MachineError(f"Docker does not answer at {tunnels.address}: {reason}.") from error
        denied = _is_denied(error)
        reason = "this user may not use its socket" if denied else "it is not installed or not running"
        raise MachineError(f"Docker does not answer: {reason}.") from error


def _greet(client: Callable[..., APIClient], seconds: int) -> APIClient:
    """A ping tells the API's version. To answer `version`, Podman would ask the package manager."""
    with client(version=DEFAULT_DOCKER_API_VERSION) as greeter:
        answer = greeter.get(f"{greeter.base_url}/_ping", timeout=seconds)
    answer.raise_for_status()
    return client(version=answer.headers.get("Api-Version"), timeout=_TIMEOUT_SECONDS)


def _is_denied(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, PermissionError) or _is_denied(error.__cause__ or error.__context__)
    )


def seconds_of(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def describe_image(api: APIClient, name: str) -> dict[str, Any]:
    return dict(api.inspect_image(name))  # type: ignore[no-untyped-call]


def name_image(api: APIClient, image: str, name: str) -> None:
    repository, _, tag = name.partition(":")
    api.tag(image, repository, tag)


@contextlib.contextmanager
def docker_failures(doing: str) -> Iterator[None]:
    try:
        yield
    except APIError as error:
        raise MachineError(f"Docker failed to {doing}: {error.explanation}") from error
    except StoreError as error:
        raise MachineError(f"Docker failed to {doing}, because of its credential helper: {error}") from error
    except requests.ConnectionError as error:
        raise MachineError(f"Docker failed to {doing}: it stopped answering.") from error
    except (DockerException, requests.RequestException, urllib3.exceptions.HTTPError, OSError) as error:
        raise MachineError(f"Docker failed to {doing}: {error}") from error
