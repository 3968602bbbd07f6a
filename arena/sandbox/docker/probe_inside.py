"""Runs as a bot would, and tells whoever listens on the referee's socket what the kernel really allows it."""

import ctypes
import json
import os
import socket
from pathlib import Path

_PR_GET_NO_NEW_PRIVS = 39


def _read(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8")
    except OSError:
        return ""


def _limit(*names: str, word: int = 0) -> int | None:
    """From the first of these cgroup files that is there. None stands for no limit."""
    for name in names:
        if words := _read(f"/sys/fs/cgroup/{name}").split():
            return int(words[word]) if words[word].isdigit() else None
    return None


def _labelled(path: str) -> dict[str, str]:
    lines = (line.partition(":") for line in _read(path).splitlines())
    return {label: value.strip() for label, _, value in lines}


def _swap(memory: int | None) -> bool:
    unused = _limit("memory.swap.max") == 0 or _labelled("/proc/meminfo").get("SwapTotal") == "0 kB"
    return not unused and (memory is None or _limit("memory/memory.memsw.limit_in_bytes") != memory)


def _facts() -> dict[str, object]:
    """Asked in ways that gVisor answers truly too."""
    status = _labelled("/proc/self/status")
    memory = _limit("memory.max", "memory/memory.limit_in_bytes")
    quota = _limit("cpu.max", "cpu/cpu.cfs_quota_us")
    period = _limit("cpu.max", "cpu/cpu.cfs_period_us", word=-1)
    # Some kernels put idle tunnel devices in every namespace, so only a route or an address counts.
    routes = _read("/proc/net/route").splitlines()[1:] + _read("/proc/net/if_inet6").splitlines()
    mounts = {words[1]: words[3].split(",") for words in map(str.split, _read("/proc/mounts").splitlines())}
    others = (Path(mount) for mount in mounts if not mount.startswith(("/tmp", "/dev", "/proc", "/sys")))
    scratch = os.statvfs("/tmp")
    return {
        "network": any("lo" not in route.split() for route in routes),
        "writable": "ro" not in mounts["/"] or any(os.access(mount, os.W_OK) for mount in others),
        "scratch": scratch.f_blocks * scratch.f_frsize if os.access("/tmp", os.W_OK) else 0,
        "user": os.getuid(),
        "capabilities": int(status.get("CapBnd", "1"), 16),
        "no_new_privileges": ctypes.CDLL(None).prctl(_PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1,
        "seccomp": status.get("Seccomp") == "2",
        "memory": memory,
        "swap": _swap(memory),
        "cpus": quota / period if quota and period else None,
        "period": period,
        "processes": _limit("pids.max", "pids/pids.max"),
    }


def main() -> None:
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(os.environ["ARENA_REFEREE"].removeprefix("unix://"))
        line.recv(1)  # Waiting to be asked shows that the line works both ways.
        line.sendall(json.dumps(_facts()).encode() + b"\n")
        line.recv(1)  # Its accounts can be read only while it lives.


if __name__ == "__main__":
    main()
