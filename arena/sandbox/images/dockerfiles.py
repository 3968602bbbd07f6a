"""Builds a bot from its own Dockerfile, which runs its author's code: only a ladder can allow that."""

import io
import time

from docker import APIClient
from docker.errors import APIError
from urllib3.exceptions import HTTPError

from arena.bots.package import Files
from arena.sandbox.blame import Reason, build_error
from arena.sandbox.disk import cache_folder, content_key
from arena.sandbox.docker.daemon import describe_image, name_image
from arena.sandbox.images.dockerfile_failures import check_surroundings
from arena.sandbox.images.layers import Layer
from arena.sandbox.run import LABEL

MAX_SECONDS = 900
MAX_MEMORY = 4 * 2**30
_SHOWN_CHARACTERS = 2000
_UNREADABLE = 400


class _StepFailed(Exception):
    """It is not yet known whose fault that is."""


class _TooSlow(_StepFailed):
    pass


def build_dockerfile(api: APIClient, files: Files, base: str, index: str | None, name: str) -> None:
    """`base` is offered to it as the argument ARENA_BASE: an image with Python and the SDK."""
    built_before = cache_folder() / "built" / content_key(name)
    try:
        image = _build_or_confirm(api, files, base, index)
    except _StepFailed as failure:
        if built_before.exists():
            message = f"A bot's Dockerfile was built here before, and now {failure}"
            raise build_error(Reason.BUILT_BEFORE, message) from None
        raise build_error(Reason.BAD_DOCKERFILE, f"Dockerfile: {failure}") from None
    config = describe_image(api, image)["Config"]
    # A refused image is never given its name, or the next run would take it as built.
    if config.get("Volumes") or not (config.get("Cmd") or config.get("Entrypoint")):
        api.remove_image(image)
        flaw = (
            "a VOLUME, which has no size limit. Write to /tmp"
            if config.get("Volumes")
            else "no CMD or ENTRYPOINT to start the bot with"
        )
        raise build_error(Reason.BAD_DOCKERFILE, f"Dockerfile: the image has {flaw}.")
    name_image(api, image, name)
    built_before.parent.mkdir(exist_ok=True)
    built_before.touch()


def _build_or_confirm(api: APIClient, files: Files, base: str, index: str | None) -> str:
    """A failure stands only if all else works, and it then happens again. Docker keeps the finished steps."""
    try:
        return _build(api, files, base)
    except APIError as error:
        if error.status_code == _UNREADABLE:
            raise build_error(Reason.BAD_DOCKERFILE, f"Dockerfile: {error.explanation}") from error
        raise
    except _StepFailed as failure:
        check_surroundings(api, files["Dockerfile"].decode(errors="replace"), base, index)
        if isinstance(failure, _TooSlow):
            raise
    return _build(api, files, base)


def _build(api: APIClient, files: Files, base: str) -> str:
    context = io.BytesIO()
    layer = Layer(context)
    layer.add_files(files, "/.")
    layer.close()
    context.seek(0)
    deadline = time.monotonic() + MAX_SECONDS
    too_slow = _TooSlow(f"the build took more than {MAX_SECONDS // 60} minutes.")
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
            if "error" in step:
                raise _StepFailed(f"the build failed: {step['error']}\n{printed}")
            if time.monotonic() > deadline:
                raise too_slow
    except (OSError, HTTPError):
        if time.monotonic() > deadline:
            raise too_slow from None
        raise
    finally:
        steps.close()  # Docker stops a build when nobody listens.
    return image
