"""Control experiments that tell why a Dockerfile's build failed. Docker gives only a message."""

import io
import re
from string import Template
from typing import Any

from docker import APIClient
from docker.errors import APIError, DockerException

from arena.sandbox import wheels
from arena.sandbox.blame import Reason, build_error
from arena.sandbox.docker.daemon import describe_image
from arena.sandbox.images.builder import pull_image, raise_errors
from arena.sandbox.run import LABEL

LEAST_FREE_BYTES = 2**30
"""Docker frees what a failed step wrote, so a disk that was full a moment ago has some room again."""

_INSTRUCTION = re.compile(r"^[ \t]*([A-Za-z]+)[ \t]+(.*)", re.MULTILINE)
_BAD_NAME, _ABSENT = 400, 404
_CONTROL = """FROM {base}
RUN ["python", "-I", "-S", "-c", "import shutil; assert shutil.disk_usage('/').free >= {free}"]
"""


def check_surroundings(api: APIClient, dockerfile: str, base: str, index: str | None) -> None:
    """Raises MachineError if Docker, its disk, a registry or the network would fail this build now."""
    joined = re.sub(r"\\[ \t]*\r?\n", " ", dockerfile)
    instructions = [(verb.upper(), rest.split()) for verb, rest in _INSTRUCTION.findall(joined)]
    _check_builder(api, base)
    for image in _images(instructions, base):
        _check_registry(api, image)
    if any(verb == "RUN" or (verb == "ADD" and "://" in " ".join(words)) for verb, words in instructions):
        wheels.check_index(index)  # the only servers that the arena knows a build may need


def _check_builder(api: APIClient, base: str) -> None:
    control = io.BytesIO(_CONTROL.format(base=base, free=LEAST_FREE_BYTES).encode())
    options: dict[str, Any] = {"nocache": True, "forcerm": True, "decode": True, "use_config_proxy": False}
    try:
        steps = list(api.build(fileobj=control, labels={LABEL: ""}, **options))
        raise_errors(iter(steps))
    except DockerException as error:
        raise build_error(
            Reason.BUILDER_DOWN,
            f"Docker cannot build even a trivial Dockerfile. Check that its disk has "
            f"{LEAST_FREE_BYTES >> 30} GiB free. It said: {error}",
        ) from error
    for step in steps:
        if image := step.get("aux", {}).get("ID"):
            api.remove_image(image)


def _images(instructions: list[tuple[str, list[str]]], base: str) -> list[str]:
    """Those that it builds on or copies from, other than its own stages."""
    arguments, stages, images = {"ARENA_BASE": base}, {"scratch"}, []
    for verb, words in instructions:
        plain = [word for word in words if not word.startswith("--")]
        if verb == "ARG":
            for name, _, value in (word.partition("=") for word in words):
                arguments.setdefault(name, value.strip("\"'"))
        elif verb == "COPY":
            images += [word.removeprefix("--from=") for word in words if word.startswith("--from=")]
        elif verb == "FROM" and plain:
            name = re.sub(r"\$\{(\w+):-(.*?)\}", lambda found: arguments.get(found[1]) or found[2], plain[0])
            images.append(Template(name).safe_substitute(arguments))
            stages.update(stage.lower() for stage in plain[2:] if stage != name)
    return [name for name in dict.fromkeys(images) if name.lower() not in stages and not name.isdigit()]


def _check_registry(api: APIClient, image: str) -> None:
    try:
        try:
            describe_image(api, image)
        except APIError:
            pull_image(api, image)
    except DockerException as error:
        if getattr(error, "status_code", None) not in (_BAD_NAME, _ABSENT):
            cause = getattr(error, "explanation", error)
            message = f"The image {image}, which a bot's Dockerfile needs, cannot be pulled: {cause}"
            raise build_error(Reason.REGISTRY_DOWN, message) from error
