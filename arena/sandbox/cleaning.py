"""Removes all that the arena keeps outside a ladder's folder, except what active runs use."""

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass

from docker import APIClient
from docker.errors import NotFound

from arena.sandbox import run
from arena.sandbox.disk import cache_folder, remove_tree
from arena.sandbox.docker.daemon import connect, describe_image, docker_failures
from arena.sandbox.docker.sweep import ignore_if_removed, remove_dead_runs
from arena.sandbox.images import builder


@dataclass(frozen=True)
class Cleaned:
    containers: int = 0
    images: int = 0
    containers_kept: int = 0
    """Those of living runs, and those of other users or machines, which cannot be judged from here."""


def clean_docker(api: APIClient) -> Cleaned:
    containers = remove_dead_runs(api)
    with docker_failures("remove images"):
        kept = api.containers(all=True, filters={"label": run.LABEL})
        in_use = [_layers(api, image) for image in {container["ImageID"] for container in kept}]
        before = _our_images(api)
        for image, names in before.items():
            layers = _layers(api, image)
            if not any(used[: len(layers)] == layers for used in in_use):
                for name in names:
                    with ignore_if_removed():
                        api.remove_image(name)
        return Cleaned(containers, len(before.keys() - _our_images(api).keys()), len(kept))


def remove_bot_images(digests: Collection[str]) -> tuple[int, int]:
    """Remove the images of the bots with these hashes. Counts those that went, and those still in use."""
    with connect() as api, docker_failures("remove images"):
        images = _our_images(api)
        # A bot's image is named after its files and the image below it.
        below = [image for image, names in images.items() if any(":sdk-" in name for name in names)]
        possible = {builder.image_name("bot", (image, digest)) for image in below for digest in digests}
        theirs = possible & {name for names in images.values() for name in names}
        for name in theirs:
            with ignore_if_removed():
                api.remove_image(name)
        left = theirs & {name for names in _our_images(api).values() for name in names}
    return len(theirs - left), len(left)


def clean_disk() -> None:
    """A bot that runs as a process imports its requirements from the cache, so a living run keeps that."""
    run.remove_dead_folders()
    if not any(run.run_folders()):
        remove_tree(cache_folder())


def _our_images(api: APIClient) -> dict[str, list[str]]:
    """Our names for each image, by its id. Removing only those spares one that the user has named too."""
    # Podman puts a registry before each name, and finds the image without it too.
    ours = re.compile(rf"(?:localhost/|docker\.io/library/)?({builder.REPOSITORY}:.*)")
    named = {
        image["Id"]: [found[1] for tag in image["RepoTags"] if (found := ours.fullmatch(tag))]
        for image in api.images(builder.REPOSITORY)
    }
    nameless = api.images(quiet=True, filters={"dangling": True, "label": run.LABEL})
    return {image: [image] for image in nameless} | named


def _layers(api: APIClient, image: str) -> list[str]:
    with contextlib.suppress(NotFound):
        return list(describe_image(api, image)["RootFS"]["Layers"])
    return []
