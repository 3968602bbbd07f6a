"""Finds out whether this machine really gives a bot's container what was asked for."""

import json
import math
import socket as sockets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, Limits
from arena.config.units import show_size
from arena.errors import MachineError
from arena.sandbox.docker import probe_inside
from arena.sandbox.docker.daemon import connect, docker_failures, is_podman
from arena.sandbox.environment import SCRATCH_BYTES, spare_threads
from arena.sandbox.interface import Sandbox
from arena.sandbox.launchers import Launchers
from arena.sandbox.sockets import listening
from arena.text import plural

_SECONDS = 60
_LARGEST_PAGE = 2**16
_NO_DOCKER = (
    "Install and start Docker, and check that `docker info` works for your user. "
    "Bots that you trust can run without it: add --sandbox process."
)
_CGROUPS = (
    "Rootless Docker and Podman set limits only under cgroup v2, with the cpu, memory and pids controllers "
    "delegated to your user. Set that up, or use a daemon that runs as root."
)
_GVISOR = (
    "If that runtime is gVisor, give it the arguments --host-uds=open and --network=none in daemon.json."
)
_OVERRIDDEN = "The daemon, or the ladder's runtime, overrides this. Check its configuration."


@dataclass(frozen=True)
class Finding:
    subject: str
    state: Literal["ok", "note", "problem"]
    text: str
    advice: str = ""


def diagnose_docker(limits: Limits, containers: ContainerOptions) -> Iterator[Finding]:
    """Findings as they are made. They stop at a problem that bars all the rest."""
    try:
        yield Finding("Docker", "ok", _describe_daemon())
    except MachineError as error:
        yield Finding("Docker", "problem", str(error), _NO_DOCKER)
        return
    try:
        with Launchers() as launchers:
            relayed = launchers.backend().needs_relay(containers, afresh=True)
            facts = read_back(launchers, limits, containers)
            with docker_failures("describe the base image"):
                assembled = launchers.backend().images.why_assembled(containers)
    except MachineError as error:
        yield Finding("container", "problem", str(error), _GVISOR if containers.runtime else "")
        return
    yield Finding("container", "ok", "it starts, and answers on its socket")
    if assembled:
        yield Finding("base image", "note", assembled)
    if relayed:
        yield Finding("socket", "note", "it is reached through a relay container, which is slower")
    yield from judge(facts, limits, containers)


def read_back(launchers: Launchers, limits: Limits, containers: ContainerOptions) -> dict[str, Any]:
    """What a probe, built and started like any bot, sees from inside."""
    source = Path(probe_inside.__file__).read_bytes()
    probe = Package.of({"probe.py": source, "bot.yaml": b"command: python probe.py"})
    launcher = launchers.get(probe, "docker", limits, containers)
    with listening(launchers.folder) as (server, path):
        sandbox = launcher.start(path)
        try:
            with _accept(server, sandbox) as line, line.makefile("rb") as answers:
                line.sendall(b"?")
                facts = dict(json.loads(answers.readline()), accounts=sandbox.usage() is not None)
                if facts["processes"]:
                    facts["processes"] -= spare_threads(launchers.backend().daemon.cores)
                return facts
        except (OSError, ValueError) as error:
            ended = sandbox.exit_cause(wait=1)
            cause = ended.text if ended else f"did not answer ({error})"
            last_line = sandbox.output().strip().rpartition("\n")[2]
            raise MachineError(f"A test bot {cause}. {last_line}".strip()) from error
        finally:
            sandbox.stop()


def judge(facts: dict[str, Any], limits: Limits, containers: ContainerOptions) -> Iterator[Finding]:
    yield _expect("network", not facts["network"], "none", "a bot can reach a network", _OVERRIDDEN)
    yield _expect(
        "files",
        not facts["writable"] and facts["scratch"] <= SCRATCH_BYTES,
        f"read-only, with {show_size(SCRATCH_BYTES)} in /tmp",
        "a bot can write outside /tmp, or without limit",
        _OVERRIDDEN,
    )
    if not facts["scratch"]:
        yield Finding(
            "files", "problem", "a bot cannot write to /tmp", "Give the base image's /tmp mode 1777."
        )
    yield _expect(
        "user",
        facts["user"] != 0 and not facts["capabilities"] and facts["no_new_privileges"],
        "not root, no capabilities, no new privileges",
        "a bot has privileges, or could gain some",
        _OVERRIDDEN,
    )
    # A runtime with a kernel of its own is limited from outside, where the probe cannot look.
    for finding in _judge_kernel(facts, limits):
        if finding.state == "problem" and containers.runtime not in (None, "runc", "crun"):
            yield Finding(finding.subject, "note", f"cannot be confirmed from inside {containers.runtime}")
        else:
            yield finding
    if facts["accounts"]:
        yield Finding("clock", "ok", "time that a bot waits for a CPU is not charged to it")
    else:
        yield Finding(
            "clock",
            "note",
            "bots are charged for waiting for a CPU, since that time cannot be read",
            "Keep the machine otherwise idle, or run the arena on the Linux machine where Docker runs.",
        )


def _judge_kernel(facts: dict[str, Any], limits: Limits) -> Iterator[Finding]:
    yield _expect(
        "system calls",
        facts["seccomp"],
        "filtered by seccomp",
        "not filtered",
        "Restore the daemon's default seccomp profile.",
    )
    memory = abs((facts["memory"] or 0) - limits.memory) < _LARGEST_PAGE
    cpus = math.isclose(facts["cpus"] or 0, limits.cpus, rel_tol=0.01)
    yield _expect("memory", memory, show_size(limits.memory), "the limit is ignored", _CGROUPS)
    yield _expect(
        "swap",
        not facts["swap"],
        "none",
        "a bot can exceed its memory limit by swapping",
        "Boot the kernel with swapaccount=1, or turn swap off.",
    )
    yield _expect("cpus", cpus, f"{limits.cpus:g}", "the limit is ignored", _CGROUPS)
    processes = facts["processes"] == limits.processes
    yield _expect("processes", processes, str(limits.processes), "the limit is ignored", _CGROUPS)


def _expect(subject: str, holds: bool, good: str, bad: str, advice: str) -> Finding:
    return Finding(subject, "ok", good) if holds else Finding(subject, "problem", bad, advice)


def _describe_daemon() -> str:
    with connect() as api, docker_failures("describe itself"):
        daemon = api.info()
    if daemon["OSType"] != "linux":
        raise MachineError("Docker is set to run Windows containers, and bots need Linux ones.")
    version = "Podman " * is_podman(daemon) + daemon["ServerVersion"]
    size = f"{plural(daemon['NCPU'], 'core')} and {daemon['MemTotal'] / 2**30:.1f} GiB"
    return f"{version} on {daemon['OperatingSystem']}, with {size}"


def _accept(server: sockets.socket, sandbox: Sandbox) -> sockets.socket:
    deadline = time.monotonic() + _SECONDS
    server.settimeout(0.2)
    while True:
        try:
            line, _ = server.accept()
        except TimeoutError:
            if sandbox.exit_cause() or time.monotonic() > deadline:
                raise
        else:
            line.settimeout(_SECONDS)
            return line
