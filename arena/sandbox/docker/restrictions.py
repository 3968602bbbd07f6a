"""All that a container is denied, in one place. Every container that we start is made here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from docker import APIClient
from docker.types import LogConfig, Mount, Ulimit

from arena.config.settings import Limits
from arena.sandbox.environment import SCRATCH_BYTES

NOBODY = "65534:65534"
SOCKET_FOLDER = "/run/arena"

_SHARED_MEMORY_BYTES = 16 * 2**20
_OPEN_FILES = 1024
_SHORTEST_QUOTA = 0.001


@dataclass(frozen=True)
class ContainerSpec:
    image: str
    command: Sequence[str] | None
    """None runs the image's own."""
    limits: Limits = field(default_factory=Limits)
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: str | None = None
    mount: Mount | None = None
    runtime: str | None = None
    spare_threads: int = 0
    """It gets these beyond its limit of processes."""
    podman: bool = False
    # Only containers that run our own code alone change the rest.
    user: str = NOBODY
    writable: bool = False
    piped: bool = False
    """Its standard streams carry data, and are not logged."""


def create_container(api: APIClient, spec: ContainerSpec, labels: dict[str, str]) -> str:
    limits = spec.limits
    period = cpu_period(limits)
    # Podman keeps no second file. It empties a full log, so that should be rare.
    log = LogConfig(type="json-file", config={"max-size": "32m" if spec.podman else "1m", "max-file": "2"})
    tmpfs = {"/tmp": f"rw,nosuid,nodev,noexec,mode=1777,size={SCRATCH_BYTES}"}
    if spec.podman:  # It would mount one there that anyone may fill and run programs from.
        tmpfs["/var/tmp"] = "ro,notmpcopyup"
    host = api.create_host_config(
        network_mode="none",
        ipc_mode="private",
        read_only=not spec.writable,
        tmpfs=tmpfs,
        shm_size=_SHARED_MEMORY_BYTES,
        mounts=[spec.mount] if spec.mount else [],
        cap_drop=["ALL"],
        security_opt=["no-new-privileges"],
        mem_limit=limits.memory,
        memswap_limit=limits.memory,
        cpu_period=round(period * 1e6),
        cpu_quota=round(period * limits.cpus * 1e6),
        pids_limit=limits.processes + spec.spare_threads,
        ulimits=[
            Ulimit(name="core", soft=0, hard=0),
            Ulimit(name="nofile", soft=_OPEN_FILES, hard=_OPEN_FILES),
        ],
        init=True,  # As process 1, the bot would reap no orphans and would ignore its own abort().
        log_config=LogConfig(type="none") if spec.piped else log,
        runtime=spec.runtime,
    )
    created = api.create_container(
        spec.image,
        command=None if spec.command is None else list(spec.command),
        entrypoint=None if spec.command is None else [""],  # Docker's spelling of "none"
        working_dir=spec.folder,
        environment=dict(spec.environment),
        user=spec.user,
        hostname="arena",
        stdin_open=spec.piped,
        detach=True,
        network_disabled=True,  # Setting up even the empty network would double the time to start.
        healthcheck={"Test": ["NONE"]},
        stop_timeout=0,  # To remove a container, Podman first asks it to stop, and would wait ten seconds.
        labels=labels,
        host_config=host,
        use_config_proxy=False,
    )
    return str(created["Id"])


def cpu_period(limits: Limits) -> float:
    """A bot that has used its quota is frozen until the period ends. Docker's own is a whole default move."""
    return max(min(0.02, limits.move_time / 5), _SHORTEST_QUOTA, _SHORTEST_QUOTA / limits.cpus)
