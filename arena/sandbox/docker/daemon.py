"""The connection to Docker. Its failures are the machine's, never a bot's."""

import contextlib
from collections.abc import Iterator
from typing import Any

import docker
import requests
import urllib3
from docker import APIClient
from docker.errors import APIError, DockerException

from arena.errors import MachineError
from arena.system import WINDOWS

_TIMEOUT_SECONDS = 120
_GREETING_SECONDS = 10


def connect() -> APIClient:
    """The daemon that DOCKER_HOST or the current context names."""
    if WINDOWS:
        raise MachineError("On Windows, the arena can use Docker only if it runs inside WSL 2.")
    try:
        api = docker.from_env(timeout=_GREETING_SECONDS).api
    except (DockerException, OSError) as error:
        denied = _is_denied(error)
        reason = "this user may not use its socket" if denied else "it is not installed or not running"
        raise MachineError(f"Docker does not answer: {reason}.") from error
    api.timeout = _TIMEOUT_SECONDS
    return api


def _is_denied(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, PermissionError) or _is_denied(error.__cause__ or error.__context__)
    )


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
    except requests.ConnectionError as error:
        raise MachineError(f"Docker failed to {doing}: it stopped answering.") from error
    except (DockerException, requests.RequestException, urllib3.exceptions.HTTPError, OSError) as error:
        raise MachineError(f"Docker failed to {doing}: {error}") from error
