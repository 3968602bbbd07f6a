"""Reads a container's accounts straight from the kernel: Docker's own statistics come once a second."""

import mmap
from dataclasses import dataclass, field

from arena.sandbox import procfs
from arena.sandbox.interface import CpuUsage, Paging

ROOT = "/sys/fs/cgroup"

# The first that the kernel has. The last counts every page that was taken, and is all that an old one has.
_REREAD_PAGES = (b"workingset_refault_file", b"workingset_refault", b"pgpgin")


@dataclass
class Cgroup:
    """The folders of one container's controllers. In version 2 they are all the same folder."""

    version: int
    cpu_folder: str
    memory_folder: str
    pids_folder: str
    parent_folder: str = ""
    """In version 2, the one that holds it and its neighbours."""
    _times: procfs.ThreadTimes = field(default_factory=procfs.ThreadTimes)
    _cpu: float = 0.0
    _peak: int = 0

    def threads(self) -> list[int]:
        listing = "cgroup.threads" if self.version == 2 else "tasks"
        return [int(thread) for thread in procfs.read(f"{self.cpu_folder}/{listing}").split()]

    def usage(self) -> CpuUsage | None:
        times = self._times.update(self.threads())
        # The cgroup's total also counts the threads that came and went between two readings.
        if self.version == 2:
            cpu = procfs.field(f"{self.cpu_folder}/cpu.stat", b"usage_usec") / 1e6
        else:
            cpu = _number(f"{self.cpu_folder}/cpuacct.usage") / 1e9
        self._cpu = max(self._cpu, cpu)
        return CpuUsage(self._cpu, times[1]) if times else None

    def memory(self) -> tuple[int, int] | None:
        names = ("current", "peak") if self.version == 2 else ("usage_in_bytes", "max_usage_in_bytes")
        now, peak = (_number(f"{self.memory_folder}/memory.{name}") for name in names)
        self._peak = max(self._peak, now, peak)
        return (now, self._peak) if self._peak else None

    def paging(self) -> Paging | None:
        used = _number(f"{self.memory_folder}/memory.{'current' if self.version == 2 else 'usage_in_bytes'}")
        counts = procfs.fields(f"{self.memory_folder}/memory.stat")
        if not used or not counts:
            return None
        cached = counts.get(b"active_file", 0) + counts.get(b"inactive_file", 0)
        reread = next((counts[name] for name in _REREAD_PAGES if name in counts), 0)
        return Paging(used - cached, counts.get(b"pgmajfault", 0), reread * mmap.PAGESIZE)

    def limits_reached(self) -> int | None:
        """How often it or a neighbour has run out of its own memory. That count outlives the container.

        None in version 1, where Docker itself reports nothing else as out of memory.
        """
        return procfs.fields(f"{self.parent_folder}/memory.events").get(b"oom") if self.version == 2 else None

    def refused_a_process(self) -> bool:
        return procfs.field(f"{self.pids_folder}/pids.events", b"max") > 0


def find_cgroup(membership: str, container: str, root: str = ROOT) -> Cgroup | None:
    """From a process's `/proc/PID/cgroup`. None if that is not the container's, as with a remote daemon."""
    folders: dict[str, str] = {}
    for line in membership.splitlines():
        _, controllers, path = line.split(":", 2)
        if container in path:
            folders |= dict.fromkeys(controllers.split(","), f"{root}/{controllers}{path}")
    if {"cpuacct", "memory"} <= folders.keys():
        return Cgroup(1, folders["cpuacct"], folders["memory"], folders.get("pids", ""))
    if unified := folders.get(""):
        # Podman keeps the processes one level further down.
        return Cgroup(2, unified, unified, unified, unified.partition(container)[0].rpartition("/")[0])
    return None


def _number(path: str) -> int:
    return int(procfs.read(path) or 0)
