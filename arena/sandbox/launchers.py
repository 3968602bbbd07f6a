"""Turns packages into bots that are ready to start."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Self

from arena.bots.package import Package
from arena.bots.program import read_program
from arena.config.settings import ContainerOptions, Limits, SandboxKind
from arena.errors import InputError, MachineError
from arena.sandbox import wheels
from arena.sandbox.disk import remove_tree, write_files
from arena.sandbox.interface import Launcher
from arena.sandbox.process.launcher import ProcessLauncher
from arena.sandbox.run import Run, remove_dead_folders
from arena.sandbox.simulator import compile_here, has_numba
from arena.system.machine import physical_memory
from arena.text import Notify

if TYPE_CHECKING:
    from arena.sandbox.docker.backend import DockerBackend

_ON_LINUX = sys.platform == "linux"


class Launchers:
    """One for each worker process. What it starts ends with it, even if the process is killed."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._backend: DockerBackend | None = None
        self._ready: dict[object, Launcher] = {}
        self._compiled_with: set[Path | None] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def folder(self) -> Path:
        """A private folder with a short path, fit for sockets, that goes when this does."""
        return self._started().folder

    def get(
        self,
        package: Package,
        kind: SandboxKind,
        limits: Limits,
        containers: ContainerOptions,
        *,
        debug: bool = False,
    ) -> Launcher:
        """Build what is missing. Raises InputError if the bot cannot be built through its own fault.

        With `debug`, a `process` bot gets the terminal and has no limits.
        """
        key = (package.digest, package.pins(), kind, limits, containers, debug)
        if key not in self._ready:
            try:
                if kind == "docker":
                    self._ready[key] = self.backend().launcher(package, limits, containers)
                else:
                    self._ready[key] = self._as_process(package, limits, containers, debug)
            except OSError as error:
                raise MachineError(f"A bot could not be unpacked: {error}") from error
        return self._ready[key]

    def forget(self, launcher: Launcher) -> None:
        """Let go of a bot's files. None of its sandboxes may be running."""
        self._ready = {key: each for key, each in self._ready.items() if each is not launcher}
        if isinstance(launcher, ProcessLauncher):
            remove_tree(launcher.folder)

    def freeze(
        self,
        package: Package,
        containers: ContainerOptions,
        max_download: int = wheels.MAX_BYTES,
        progress: Notify | None = None,
    ) -> Package:
        """The package with its requirements pinned to today's versions. Its digest stays the same.

        Raises BuildFailed if their wheels come to more than `max_download` bytes.
        """
        files = package.files()
        requirements = read_program(files, containers).requirements
        if not requirements or package.pins():
            return package
        target = self.backend().target(containers) if containers.base_image else wheels.Target()
        pins = wheels.resolve(requirements, target, containers.package_index, max_download, progress)
        return Package.of(files, "\n".join(pins))

    def requirements_size(self, package: Package, containers: ContainerOptions) -> int:
        """The bytes that its pinned requirements take in the cache, once its image has been built."""
        if not (pins := package.pins().split()):
            return 0
        return wheels.cached_size(pins, self.backend().target(containers), containers.package_index)

    def total_memory(self) -> int:
        """The bytes of the machine where the bots run. Docker's may be another than ours."""
        return (self._backend and self._backend.daemon.memory) or physical_memory()

    def take_notice(self) -> str:
        """What the user should be told about the builds since the last call, if anything."""
        return self._backend.images.take_notice() if self._backend else ""

    def backend(self) -> "DockerBackend":
        if self._backend is None:
            from arena.sandbox.docker.backend import (
                DockerBackend,  # docker-py takes a tenth of a second to import
            )

            self._backend = DockerBackend(self._started())
        return self._backend

    def close(self) -> None:
        run, backend = self._run, self._backend
        self._run = self._backend = None
        self._ready.clear()
        if run is None:
            return
        tidy = False
        try:
            run.stop_sandboxes()
            tidy = backend is None or backend.close()
        finally:
            run.close(tidy=tidy)

    def _started(self) -> Run:
        if self._run is None:
            remove_dead_folders()
            try:
                self._run = Run()
            except OSError as error:
                raise MachineError(f"No temporary folder could be made for the bots: {error}") from error
        return self._run

    def _as_process(
        self, package: Package, limits: Limits, containers: ContainerOptions, debug: bool
    ) -> Launcher:
        files = package.files()
        program = read_program(files, containers)
        if program.dockerfile:
            raise InputError("A bot with a Dockerfile runs only in the docker sandbox.")
        pins, index = package.pins().split(), containers.package_index
        wanted = pins or list(program.requirements)
        # The pins are for Linux. Another system may need other packages, and lack some of these.
        only = () if _ON_LINUX or not pins else program.requirements
        libraries = wheels.libraries(wanted, None, index, pinned=bool(pins), only=only) if wanted else None
        folder = Path(tempfile.mkdtemp(prefix="bot-", dir=self.folder))
        write_files(files, folder)
        launcher = ProcessLauncher(self._started(), program, folder, libraries, limits, debug)
        if has_numba(wanted) and libraries not in self._compiled_with:
            compile_here(launcher.environment(self.folder, self.folder))
            self._compiled_with.add(libraries)
        return launcher
