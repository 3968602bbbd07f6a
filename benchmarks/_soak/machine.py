"""Tells the benchmark's own processes, containers and images from all others, and removes only those."""

import ctypes
import os
import signal
from contextlib import suppress
from pathlib import Path

from arena.config.settings import ContainerOptions
from arena.sandbox import procfs
from arena.sandbox.docker.daemon import connect, describe_daemon
from arena.sandbox.docker.sweep import ignore_if_removed, remove_container
from arena.sandbox.images.contents import Images
from arena.sandbox.run import RUN_LABEL, Run, is_alive

_NAME = "uno-arena-soak"
_PR_SET_CHILD_SUBREAPER = 36


class Machine:
    def __init__(self, tag: str) -> None:
        self.docker = connect()
        self._tag = tag
        self._ours = {"label": f"{_NAME}={tag}"}
        # The orphans of a killed run become our children, so that none can be left behind unseen.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def make_base_image(self) -> str:
        """The usual base with a label of ours, which every image and container made from it inherits."""
        run = Run()
        try:
            usual = Images(self.docker, run, describe_daemon(self.docker)).base(ContainerOptions())
        finally:
            run.close(tidy=True)
        container = self.docker.create_container(usual, ["python"], labels={_NAME: self._tag})["Id"]
        self.docker.commit(container, _NAME, self._tag)
        remove_container(self.docker, container)
        return f"{_NAME}:{self._tag}"

    def containers(self) -> list[str]:
        return [each["Id"] for each in self.docker.containers(all=True, filters=self._ours)]

    def running_containers(self, temp: Path) -> list[str]:
        """Those of the living workers that have `temp` as their TMPDIR. The newest is first."""
        listed = self.docker.containers(filters=self._ours)
        folders = {each["Id"]: Path(each["Labels"].get(RUN_LABEL, "")) for each in listed}
        return [each for each, folder in folders.items() if folder.parent == temp and is_alive(folder)]

    def processes(self) -> dict[int, str]:
        """The command of each that we started, directly or not. One that has ended has none."""
        commands = {each: command_of(each) for each in procfs.descendants(os.getpid())}
        return {each: command for each, command in commands.items() if command}

    def clean(self) -> None:
        while processes := self.processes():
            for process in processes:
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
        for container in self.containers():
            remove_container(self.docker, container)
        # An image goes only after those built on it, and their dates do not give that order.
        before = None
        while before != (images := set(self.docker.images(quiet=True, all=True, filters=self._ours))):
            before = images
            for image in images:
                with ignore_if_removed():
                    self.docker.remove_image(image, noprune=True)
        self.docker.close()


def command_of(process: int) -> str:
    return procfs.read(f"/proc/{process}/cmdline").replace(b"\0", b" ").decode(errors="replace").strip()
