"""Builds a bot from its own Dockerfile, which runs its author's code: only a ladder can allow that."""

import io
import time

from docker import APIClient
from docker.errors import APIError, DockerException
from urllib3.exceptions import HTTPError

from arena.bots.package import Files
from arena.errors import InputError
from arena.sandbox.docker.daemon import describe_image, name_image
from arena.sandbox.images.layers import Layer
from arena.sandbox.run import LABEL

MAX_SECONDS = 900
MAX_MEMORY = 4 * 2**30
_SHOWN_CHARACTERS = 2000


def build_dockerfile(api: APIClient, files: Files, base: str, name: str) -> None:
    """`base` is offered to it as the argument ARENA_BASE: an image with Python and the SDK."""
    context = io.BytesIO()
    layer = Layer(context)
    layer.add_files(files, "/.")
    layer.close()
    context.seek(0)
    try:
        image = _build(api, context, base)
    except APIError as error:
        if "dockerfile" in str(error.explanation).lower():
            raise InputError(f"Dockerfile: {error.explanation}") from error
        raise
    config = describe_image(api, image)["Config"]
    # A refused image is never given its name, or the next run would take it as built.
    if config.get("Volumes") or not (config.get("Cmd") or config.get("Entrypoint")):
        api.remove_image(image)
        if config.get("Volumes"):
            raise InputError("Dockerfile: the image has a VOLUME, which has no size limit. Write to /tmp.")
        raise InputError("Dockerfile: the image has no CMD or ENTRYPOINT to start the bot with.")
    name_image(api, image, name)


def _build(api: APIClient, context: io.BytesIO, base: str) -> str:
    deadline = time.monotonic() + MAX_SECONDS
    too_slow = InputError(f"Dockerfile: the build took more than {MAX_SECONDS // 60} minutes.")
    printed = image = ""
    steps = api.build(
        fileobj=context,
        custom_context=True,
        buildargs={"ARENA_BASE": base},
        labels={LABEL: ""},
        container_limits={"memory": MAX_MEMORY, "memswap": MAX_MEMORY},
        rm=True,
        forcerm=True,
        timeout=MAX_SECONDS,
        decode=True,
        use_config_proxy=False,
    )
    try:
        for step in steps:
            printed = (printed + step.get("stream", ""))[-_SHOWN_CHARACTERS:]
            image = step.get("aux", {}).get("ID", image)
            if "no space left" in step.get("error", ""):
                raise DockerException(step["error"])
            if "error" in step:
                raise InputError(f"Dockerfile: the build failed: {step['error']}\n{printed}")
            if time.monotonic() > deadline:
                raise too_slow
    except (OSError, HTTPError):
        if time.monotonic() > deadline:
            raise too_slow from None
        raise
    finally:
        steps.close()  # Docker stops a build when nobody listens.
    return image
