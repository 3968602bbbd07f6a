"""One run's use of Docker: it builds bots' images, and starts them with a way to the referee."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from docker.errors import APIError, ImageNotFound
from docker.types import Mount

from arena.bots.package import Package
from arena.bots.program import check_for_linux, read_program
from arena.config.parameters import Parameters
from arena.config.settings import ContainerOptions, Limits
from arena.errors import MachineError
from arena.sandbox.blame import Reason, build_error
from arena.sandbox.disk import cache_folder, content_key, exclusively
from arena.sandbox.docker.container import ContainerSandbox
from arena.sandbox.docker.daemon import connect, describe_daemon, docker_failures
from arena.sandbox.docker.helper_containers import run_to_end, temporary_container
from arena.sandbox.docker.relay import Relay
from arena.sandbox.docker.restrictions import SOCKET_FOLDER, ContainerSpec, create_container
from arena.sandbox.docker.sweep import remove_container, remove_dead_runs, remove_run
from arena.sandbox.environment import bot_environment, spare_threads
from arena.sandbox.images.contents import BOT_FOLDER, Images
from arena.sandbox.interface import Launcher, Sandbox
from arena.sandbox.run import Run
from arena.sandbox.sockets import listening
from arena.sandbox.wheels import Target

FORCE_RELAY = "ARENA_RELAY"

_DIAL = "import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])"


class DockerBackend:
    def __init__(self, run: Run) -> None:
        self._api = connect()
        self._run = run
        self.daemon = describe_daemon(self._api)
        self.images = Images(self._api, run, self.daemon)
        remove_dead_runs(self._api)

    def launcher(self, package: Package, limits: Limits, options: ContainerOptions) -> Launcher:
        files = package.files()
        program = read_program(files, options)
        check_for_linux(program, files)
        build = partial(self.images.for_bot, package, program, options)
        with docker_failures("build a bot's image"):
            self._check_runtime(options.runtime)
            spec = ContainerSpec(build(), None, limits, runtime=options.runtime)
            if program.dockerfile:
                self._check_startable(spec, options)
            else:
                spec = replace(spec, command=program.arguments("python", BOT_FOLDER), folder=BOT_FOLDER)
            relayed = self.needs_relay(options)
        return _ContainerLauncher(self, spec, options if relayed else None, build)

    def target(self, options: ContainerOptions) -> Target:
        with docker_failures("run the base image"):
            return self.images.target(options)

    def needs_relay(self, options: ContainerOptions, *, afresh: bool = False) -> bool:
        """Whether a mounted socket fails here. Trying takes a container, so the answer is kept."""
        if os.environ.get(FORCE_RELAY) == "1":
            return True
        key = content_key("route", self.daemon.identity, options.runtime, str(self._run.folder.parent))
        note = cache_folder() / "routes" / key
        with exclusively(key), docker_failures("try a mounted socket"):
            if afresh or not note.exists() or not note.read_bytes():
                route = "mount" if self._mount_works(options) else "relay"
                note.parent.mkdir(exist_ok=True)
                note.write_text(route, encoding="utf-8")
            return note.read_text(encoding="utf-8") == "relay"

    def start(
        self, spec: ContainerSpec, socket: Path, relayed: ContainerOptions | None, parameters: Parameters
    ) -> Sandbox:
        with contextlib.ExitStack() as undo:
            relay = Relay(self._api, self._run, self.images.base(relayed), socket) if relayed else None
            if relay:
                undo.callback(relay.stop)
            spec = replace(
                spec,
                environment=bot_environment(
                    spec.limits, f"{SOCKET_FOLDER}/{socket.name}", "/tmp", parameters
                ),
                mount=relay.mount if relay else _bind(socket.parent),
                spare_threads=spare_threads(self.daemon.cores),
                podman=self.daemon.podman,
            )
            container = create_container(self._api, spec, self._run.labels())
            undo.callback(remove_container, self._api, container)
            self._api.start(container)
            sandbox = ContainerSandbox(self._api, self._run, container, spec, relay)
            undo.pop_all()
        return self._run.own(sandbox)

    def close(self) -> bool:
        """Returns whether all of the run's containers and volumes are known to be gone."""
        with self._api, contextlib.suppress(MachineError):
            remove_run(self._api, self._run.folder)
            return True
        return False

    def _check_runtime(self, runtime: str | None) -> None:
        known = self.daemon.runtimes
        if runtime and runtime not in known:
            raise MachineError(
                f'Docker has no runtime "{runtime}", only {", ".join(known)}. '
                "Install it, or change `runtime` in the ladder."
            )

    def _check_startable(self, spec: ContainerSpec, options: ContainerOptions) -> None:
        """An image that cannot start is the bot's fault, and must not look like a Docker failure."""
        probe = replace(spec, command=["true"], mount=Mount(SOCKET_FOLDER, None, "tmpfs"))
        try:
            self._start_and_remove(probe)
        except APIError:
            self._start_and_remove(replace(probe, image=self.images.base(options)))
            try:  # The first container may have been removed from outside.
                self._start_and_remove(probe)
            except ImageNotFound:
                raise
            except APIError as error:
                message = f"Dockerfile: the image cannot be started: {error.explanation}"
                raise build_error(Reason.BAD_DOCKERFILE, message) from error

    def _start_and_remove(self, spec: ContainerSpec) -> None:
        with temporary_container(self._api, self._run, spec) as container:
            self._api.start(container)

    def _mount_works(self, options: ContainerOptions) -> bool:
        with listening(self._run.folder) as (_, socket):
            command = ["python", "-I", "-S", "-c", _DIAL, f"{SOCKET_FOLDER}/{socket.name}"]
            probe = ContainerSpec(
                self.images.base(options), command, mount=_bind(socket.parent), runtime=options.runtime
            )
            for _ in range(2):  # The answer is kept, so it must not rest on one container that was killed.
                with contextlib.suppress(APIError), temporary_container(self._api, self._run, probe) as each:
                    if run_to_end(self._api, each)[0] == 0:
                        return True
            self._start_and_remove(replace(probe, mount=None))  # It raises if the mount was not the cause.
            return False


class _ContainerLauncher:
    def __init__(
        self,
        backend: DockerBackend,
        spec: ContainerSpec,
        relayed: ContainerOptions | None,
        build: Callable[[], str],
    ) -> None:
        self._backend = backend
        self._spec = spec
        self._relayed = relayed
        self._build = build

    def start(self, socket: Path, parameters: Parameters | None = None) -> Sandbox:
        with docker_failures("start a bot's container"):
            try:
                return self._backend.start(self._spec, socket, self._relayed, parameters or {})
            except ImageNotFound:  # Someone pruned it in the middle of the run.
                self._spec = replace(self._spec, image=self._build())
                return self._backend.start(self._spec, socket, self._relayed, parameters or {})


def _bind(folder: Path) -> Mount:
    return Mount(SOCKET_FOLDER, str(folder), "bind", read_only=True)
