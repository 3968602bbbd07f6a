"""Puts a layer on an image, once."""

import hashlib
import io
import json
import tempfile
import warnings
from collections.abc import Callable, Iterator
from typing import IO

from docker import APIClient
from docker.errors import DockerException, NotFound

from arena.config.settings import Limits
from arena.sandbox import run as runs
from arena.sandbox.disk import content_key, exclusively
from arena.sandbox.docker.daemon import describe_image
from arena.sandbox.docker.helper_containers import run_to_end, temporary_container
from arena.sandbox.docker.restrictions import ContainerSpec
from arena.sandbox.images.layers import Layer

REPOSITORY = "uno-arena"

Filler = Callable[[Layer], None]

_BUILD_LIMITS = Limits(memory=2 * 2**30)
# A container's root is read-only, so what is not compiled now is compiled again at every start.
_COMPILE = """
import compileall, re, sysconfig
for folder in sysconfig.get_path("stdlib"), "/opt/arena":
    compileall.compile_dir(folder, quiet=2, rx=re.compile("/(tests?|idlelib|lib2to3|site-packages)/"))
"""


class ImageBuilder:
    def __init__(self, api: APIClient, run: runs.Run, reuses_layers: bool) -> None:
        self._api = api
        self._run = run
        self._reuses_layers = reuses_layers

    def find(self, name: str) -> str | None:
        """The id of the image, if it is here."""
        try:
            return str(describe_image(self._api, name)["Id"])
        except NotFound:
            return None

    def once(self, kind: str, content: object, make: Callable[[str], None]) -> str:
        """The id of the image with this content. `make` is given its name, if no process has made it yet."""
        name = image_name(kind, content)
        if found := self.find(name):
            return found
        with exclusively(name.partition(":")[2]):
            if not self.find(name):
                make(name)
        return str(describe_image(self._api, name)["Id"])

    def start_from(self, fill: Filler, name: str, path: str) -> None:
        """An image of this one layer."""
        with tempfile.TemporaryFile() as file:
            repository, _, tag = name.partition(":")
            changes = [f'LABEL {runs.LABEL}=""', f"ENV PATH={path}"]
            answer = self._api.import_image_from_data(_packed(fill, file), repository, tag, changes=changes)
        raise_errors(map(json.loads, answer.splitlines()))

    def add_compiled(self, parent: str, fill: Filler, name: str, import_path: str) -> None:
        """Add Python modules, and compile them with the image's own interpreter."""
        command = ["python", "-I", "-S", "-c", _COMPILE]
        spec = ContainerSpec(
            parent, command, _BUILD_LIMITS, {"PYTHONPATH": import_path}, user="0:0", writable=True
        )
        self._commit(spec, fill, name)

    def add(self, parent: str, fill: Filler, name: str) -> None:
        if self._reuses_layers:
            self._load(parent, fill, name)
        else:
            self._commit(ContainerSpec(parent, ["python"], user="0:0", writable=True), fill, name, run=False)

    def _commit(self, spec: ContainerSpec, fill: Filler, name: str, *, run: bool = True) -> None:
        with (
            tempfile.TemporaryFile() as file,
            temporary_container(self._api, self._run, spec) as container,
        ):
            self._api.put_archive(container, "/", _packed(fill, file))
            code, printed = run_to_end(self._api, container) if run else (0, "")
            if code:
                raise DockerException(f"python exited with code {code}: {printed[-400:]}")
            # The image must not pass on this container's command, or its claim to be one run's.
            changes = ['CMD ["python"]', f'LABEL {runs.HOST_LABEL}="" {runs.RUN_LABEL}=""']
            self._api.commit(container, REPOSITORY, name.partition(":")[2], changes="\n".join(changes))

    def _load(self, parent: str, fill: Filler, name: str) -> None:
        """Hand Docker a ready-made layer. A commit compares every file of the image, and is far slower."""
        below = describe_image(self._api, parent)
        layer = _packed(fill, io.BytesIO()).read()
        layers = [*below["RootFS"]["Layers"], f"sha256:{hashlib.sha256(layer).hexdigest()}"]
        description = {
            "architecture": below["Architecture"],
            "os": below["Os"],
            "created": below["Created"],
            "config": below["Config"],
            "rootfs": {"type": "layers", "diff_ids": layers},
        }
        manifest = [{"Config": "image.json", "RepoTags": [name], "Layers": ["layer.tar"] * len(layers)}]
        files = {
            "image.json": json.dumps(description).encode(),
            "manifest.json": json.dumps(manifest).encode(),
        }
        bundle = _packed(lambda tar: tar.add_files({**files, "layer.tar": layer}, "/."), io.BytesIO())
        raise_errors(self._api.load_image(bundle))  # type: ignore[no-untyped-call]


def image_name(kind: str, content: object) -> str:
    return f"{REPOSITORY}:{kind}-{content_key(content)}"


def pull_image(api: APIClient, name: str) -> None:
    with warnings.catch_warnings(action="ignore"):  # A missing credential helper is also the error.
        raise_errors(api.pull(name, stream=True, decode=True))


def raise_errors(progress: Iterator[dict[str, str]]) -> None:
    """Docker reports a failure of long work among its progress, under a status of success."""
    for step in progress:
        if "error" in step:
            raise DockerException(step["error"])


def _packed(fill: Filler, file: IO[bytes]) -> IO[bytes]:
    layer = Layer(file)
    fill(layer)
    layer.close()
    file.seek(0)
    return file
