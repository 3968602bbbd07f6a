"""Removes what runs have left behind, and never what a living one is using."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from docker import APIClient
from docker.errors import APIError

from arena.sandbox import run
from arena.sandbox.docker.daemon import docker_failures


def remove_run(api: APIClient, folder: Path) -> int:
    """Remove one run's containers and volumes, and count the containers."""
    filters = {"label": [f"{run.HOST_LABEL}={run.this_host()}", f"{run.RUN_LABEL}={folder}"]}
    with docker_failures("remove a run's containers"):
        containers = api.containers(all=True, filters=filters)
        for container in containers:
            remove_container(api, container["Id"])
        for volume in api.volumes(filters)["Volumes"] or []:
            remove_volume(api, volume["Name"])
    return len(containers)


def remove_dead_runs(api: APIClient) -> int:
    """Remove the containers and volumes of this host's dead runs, and count the containers."""
    filters = {"label": [f"{run.HOST_LABEL}={run.this_host()}", run.RUN_LABEL]}
    with docker_failures("list containers"):
        owned = api.containers(all=True, filters=filters) + (api.volumes(filters)["Volumes"] or [])
    folders = {Path(thing["Labels"][run.RUN_LABEL]) for thing in owned}
    return sum(remove_run(api, folder) for folder in folders if not run.is_alive(folder))


def remove_container(api: APIClient, container: str) -> None:
    with ignore_if_removed():
        api.remove_container(container, v=True, force=True)


def remove_volume(api: APIClient, volume: str) -> None:
    with ignore_if_removed():
        api.remove_volume(volume)


@contextlib.contextmanager
def ignore_if_removed() -> Iterator[None]:
    """A watchdog, a sweep and an owner may all be removing the same thing."""
    try:
        yield
    except APIError as error:
        if error.status_code not in (404, 409):
            raise
