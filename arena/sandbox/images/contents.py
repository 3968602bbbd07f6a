"""What goes into a bot's image: the base, gRPC, the bot's requirements, the SDK and its own files."""

import contextlib
import json
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib import metadata, resources
from pathlib import Path

import requests
from docker import APIClient
from docker.errors import DockerException

from arena.bots.examples import example_bots
from arena.bots.folders import read_folder
from arena.bots.package import Package, digest_of
from arena.bots.program import Program
from arena.config.settings import ContainerOptions
from arena.errors import MachineError
from arena.sandbox import wheels
from arena.sandbox.blame import BuildFailed
from arena.sandbox.disk import cache_folder, content_key
from arena.sandbox.docker.daemon import Daemon, describe_image, name_image
from arena.sandbox.docker.helper_containers import run_to_end, temporary_container
from arena.sandbox.docker.restrictions import ContainerSpec
from arena.sandbox.images import host_python
from arena.sandbox.images.builder import Filler, ImageBuilder, image_name, pull_image
from arena.sandbox.images.dockerfiles import build_dockerfile
from arena.sandbox.images.layers import Layer
from arena.sandbox.run import Run
from arena.sandbox.simulator import COMPILE_SECONDS, has_numba

OFFICIAL_BASE = "python:{}.{}-slim".format(*sys.version_info)
BOT_FOLDER = "/bot"

_OURS = "/opt/arena"
_SDK, _LIBRARIES, _RUNTIME = f"{_OURS}/sdk", f"{_OURS}/libraries", f"{_OURS}/runtime"
_RUNTIME_PACKAGES = ("grpcio", "protobuf", "typing-extensions")
_DESCRIBE = """
import json, platform, sys
print(json.dumps(["%d.%d" % sys.version_info[:2], platform.machine(), " ".join(platform.libc_ver())]))
"""
_PRECOMPILE = "from arena_sdk.fast.cache import packed; print(packed())"


class _NotCompiled(Exception):
    """The simulator could not be compiled with these requirements."""


class Images:
    """Each method returns an image's id, and builds only what no run has built before."""

    def __init__(self, api: APIClient, run: Run, daemon: Daemon) -> None:
        self._api = api
        self._run = run
        self._builder = ImageBuilder(api, run, daemon.reuses_layers)
        self._notice = ""
        self._cannot_compile: set[str] = set()

    def for_bot(self, package: Package, program: Program, options: ContainerOptions) -> str:
        if program.dockerfile:
            base = self.with_sdk(options)
            build = partial(build_dockerfile, self._api, package.files(), base, options.package_index)
            return self._builder.once("bot", (base, package.digest), build)
        pins = package.pins().split()
        parent = self.with_sdk(options, pins or list(program.requirements), pinned=bool(pins))

        def fill(layer: Layer) -> None:
            layer.add_files(package.files(), BOT_FOLDER)

        return self._builder.once("bot", (parent, package.digest), partial(self._builder.add, parent, fill))

    def with_sdk(
        self, options: ContainerOptions, requirements: Sequence[str] = (), *, pinned: bool = False
    ) -> str:
        def add_libraries(layer: Layer) -> None:
            folder = wheels.libraries(
                requirements, self.target(options), options.package_index, pinned=pinned
            )
            layer.add_tree(folder, _LIBRARIES)

        image = self._add("runtime", self.base(options), _runtime_pins(), partial(self._add_runtime, options))
        if requirements:
            image = self._add("libraries", image, (requirements, options.package_index), add_libraries)
        image = self._add("sdk", image, digest_of(_sdk()), lambda layer: layer.add_files(_sdk(), _OURS))
        if has_numba(requirements) and image not in self._cannot_compile:
            with contextlib.suppress(_NotCompiled):
                return self._builder.once("simulator", image, partial(self._add_simulator, image))
            self._cannot_compile.add(image)
        return image

    def base(self, options: ContainerOptions) -> str:
        if options.base_image:
            return self._named_base(options.base_image)
        # Once a base has been assembled, no later run waits for a registry to time out.
        assembled = image_name("base", host_python.identity())
        found = self._builder.find(OFFICIAL_BASE) or self._builder.find(assembled)
        return found or self._builder.once("base", host_python.identity(), self._pull_or_assemble)

    def why_assembled(self, options: ContainerOptions) -> str:
        """Nothing, unless the base stands in for an official one that could not be pulled."""
        if options.base_image or self._builder.find(OFFICIAL_BASE):
            return ""
        if not self._builder.find(image_name("base", host_python.identity())):
            return ""
        cause = "it was not pulled"
        with contextlib.suppress(OSError):
            cause = _pull_failure().read_text(encoding="utf-8")
        return (
            f"The base image {OFFICIAL_BASE} is not here: {cause}. Bots use one that was assembled from this "
            f"machine's Python. To try again, run `docker pull {OFFICIAL_BASE}` or `arena clean`."
        )

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def target(self, options: ContainerOptions) -> wheels.Target:
        """What the base's interpreter says of itself."""
        spec = ContainerSpec(self.base(options), ["python", "-I", "-c", _DESCRIBE])
        with temporary_container(self._api, self._run, spec) as container:
            code, printed = run_to_end(self._api, container)
        if code > 128:
            raise MachineError("A container that we started from the base image was killed from outside.")
        target = None if code else wheels.Target(*json.loads(printed.splitlines()[-1]))
        if target is None or tuple(map(int, target.python.split("."))) < (3, 11):
            raise MachineError(
                f"The base image needs `python`, 3.11 or newer, on its PATH: {printed.strip()}"
            )
        return target

    def _add(self, kind: str, parent: str, content: object, fill: Filler) -> str:
        add = partial(self._builder.add_compiled, parent, fill, import_path=f"{_SDK}:{_LIBRARIES}:{_RUNTIME}")
        return self._builder.once(kind, (parent, content), add)

    def _add_simulator(self, parent: str, name: str) -> None:
        """This runs a bot's requirements, so the container is as restricted as a bot's, and we only copy."""
        environment = {"NUMBA_CACHE_DIR": "/tmp", "OPENBLAS_NUM_THREADS": "1"}
        spec = ContainerSpec(parent, ["python", "-c", _PRECOMPILE], environment=environment)
        with temporary_container(self._api, self._run, spec) as container:
            try:
                code, printed = run_to_end(self._api, container, COMPILE_SECONDS)
            except requests.RequestException as error:
                raise _NotCompiled from error
        if code or not printed.strip():
            raise _NotCompiled
        files = {"precompiled": printed.split()[-1].encode()}
        self._builder.add(parent, lambda layer: layer.add_files(files, f"{_SDK}/arena_sdk/fast"), name)

    def _pull_or_assemble(self, name: str) -> None:
        if (cause := self._pull(OFFICIAL_BASE)) is None:
            name_image(self._api, OFFICIAL_BASE, name)
            return
        if not host_python.can_assemble():
            raise _not_pulled(OFFICIAL_BASE, cause)
        _pull_failure().write_text(f"its pull failed ({cause})", encoding="utf-8")
        self._builder.start_from(host_python.assemble, name, f"{host_python.PREFIX}/bin:/usr/bin:/bin")
        self._notice = self.why_assembled(ContainerOptions())

    def _pull(self, name: str) -> str | None:
        """Returns why it failed, if it did."""
        try:
            pull_image(self._api, name)
        except DockerException as error:
            return str(getattr(error, "explanation", None) or error).strip().rstrip(".")
        return None

    def _named_base(self, name: str) -> str:
        if not self._builder.find(name) and (cause := self._pull(name)) is not None:
            raise _not_pulled(name, cause)
        image = describe_image(self._api, name)
        if image["Config"].get("Volumes"):
            raise MachineError(f"The base image {name} has a VOLUME, which bots could fill without limit.")
        return str(image["Id"])

    def _add_runtime(self, options: ContainerOptions, layer: Layer) -> None:
        """Copy our own gRPC and protobuf where they suit the image, so that no index is needed."""
        target, host = self.target(options), wheels.Target()
        installed = _installed_runtime()
        suits = (target.python, target.machine) == (host.python, host.machine) and "glibc" in target.libc
        if suits and all(map(_is_portable, installed)):
            for file in (file for each in installed for file in each.files or []):
                if ".." not in file.parts and file.suffix != ".pyc":
                    layer.add_copy(Path(file.locate()), f"{_RUNTIME}/{file}")
            return
        try:
            layer.add_tree(wheels.libraries(_runtime_pins(), target, options.package_index), _RUNTIME)
        except BuildFailed as error:
            raise MachineError(f"gRPC cannot be installed in the base image: {error}") from error


def _not_pulled(name: str, cause: str) -> MachineError:
    return MachineError(f"The base image {name} is not here and cannot be pulled: {cause}.")


def _pull_failure() -> Path:
    return cache_folder() / f"pull-{content_key(OFFICIAL_BASE)}"


@cache
def _sdk() -> dict[str, bytes]:
    """With the example bots in Python, laid out as in a checkout, since a bot may build on one."""
    root = Path(str(resources.files("arena_sdk")))
    sources = (file for file in root.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    files = {f"sdk/{file.relative_to(root.parent).as_posix()}": file.read_bytes() for file in sources}
    for name, folder in example_bots().items():
        if (folder / "bot.py").exists():
            files |= {f"example_bots/{name}/{path}": data for path, data in read_folder(folder).items()}
    return files


@cache
def _installed_runtime() -> list[metadata.Distribution]:
    return [metadata.distribution(name) for name in _RUNTIME_PACKAGES]


@cache
def _runtime_pins() -> list[str]:
    return [f"{name}=={metadata.version(name)}" for name in _RUNTIME_PACKAGES]


def _is_portable(installed: metadata.Distribution) -> bool:
    """A build by conda or by a Linux distribution needs libraries that the image lacks."""
    wheel = installed.read_text("WHEEL") or ""
    return bool(installed.files) and ("manylinux" in wheel or "none-any" in wheel)
