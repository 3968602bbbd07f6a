"""Short-lived containers that run a command of ours."""

import contextlib
from collections.abc import Iterator

from docker import APIClient

from arena.sandbox.docker.restrictions import ContainerSpec, create_container
from arena.sandbox.docker.sweep import remove_container
from arena.sandbox.run import Run

_SECONDS = 600


@contextlib.contextmanager
def temporary_container(api: APIClient, run: Run, spec: ContainerSpec) -> Iterator[str]:
    container = create_container(api, spec, run.labels())
    try:
        yield container
    finally:
        remove_container(api, container)


def run_to_end(api: APIClient, container: str, seconds: int = _SECONDS) -> tuple[int, str]:
    """Its exit code, and what it printed."""
    api.start(container)
    code = api.wait(container, timeout=seconds)["StatusCode"]
    return code, api.logs(container).decode(errors="replace")
