"""An emulated Debian 13 with cgroup v2: Docker, rootless Docker and rootless Podman, each as a plain user.

Each has a guest of its own, and pulls its base image from a registry on that guest's loopback. Last, the
arena on this machine uses one guest's Docker over SSH, as a Mac uses a smaller virtual machine.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from platforms import _trial
from platforms._base_image import BASE_IMAGE
from platforms._guest import CORES, Guest, booted
from platforms._guest_disk import CHECKOUT, DOCKER_USER, ROOTLESS_USER, guest_disk
from platforms._result import Result

_SLOWDOWN = 20
_LADDER = "limits: {move_time: 10s, time_bank: 10min, start_time: 10min}"
_PYTEST = (
    f"cd {CHECKOUT}; CI=1 SLOWDOWN={_SLOWDOWN} PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 "
    "python -m pytest -v --tb=short -p no:cacheprovider -p pytest_timeout --timeout 900"
)
_TESTS = (
    "tests/containment/test_misbehaving_bots.py::test_the_bot_gets_its_verdict_and_harms_nobody",
    "tests/sandbox/test_docker.py::test_a_command_whose_interpreter_is_missing_is_explained",
    "tests/sandbox/test_docker.py::test_a_dockerfile_gets_the_sdk_and_cannot_make_its_bot_root",
    "tests/sandbox/test_docker.py::test_the_relay_carries_bytes_both_ways_and_leaves_nothing",
    "tests/sandbox/test_blame.py::test_a_blow_from_outside_is_not_the_bots_fault[kill]",
)
_ROOTLESS_DOCKERD = "/usr/share/docker.io/contrib/dockerd-rootless.sh"


@dataclass(frozen=True)
class _Runtime:
    name: str
    user: str
    socket: str
    start: str = ""

    def run(self, guest: Guest, script: str) -> str:
        return guest.run(self.user, f"export DOCKER_HOST=unix://{self.socket}\n{script}")


_RUNTIMES = (
    _Runtime("Docker", DOCKER_USER, "/run/docker.sock"),
    _Runtime(
        "rootless Podman",
        ROOTLESS_USER,
        "$XDG_RUNTIME_DIR/podman/podman.sock",
        start="systemctl --user start podman.socket",
    ),
    _Runtime(
        "rootless Docker",
        ROOTLESS_USER,
        "$XDG_RUNTIME_DIR/docker.sock",
        # Without the second variable, it could not reach the registry on the guest's loopback.
        start="systemd-run --user --quiet --unit docker -p Delegate=yes -E PATH=/usr/bin:/usr/sbin "
        f"-E DOCKERD_ROOTLESS_ROOTLESSKIT_DISABLE_HOST_LOOPBACK=false {_ROOTLESS_DOCKERD}",
    ),
)


def run() -> Iterator[Result]:
    for program in ("mmdebstrap", "qemu-system-x86_64", "mkfs.ext4", "ssh"):
        if not shutil.which(program):
            raise RuntimeError(
                f"{program} is missing. Install mmdebstrap, qemu-system-x86, e2fsprogs and openssh-client."
            )
    with guest_disk() as disk, ThreadPoolExecutor(len(_RUNTIMES)) as threads:
        trials = [threads.submit(_in_a_guest, disk, runtime) for runtime in _RUNTIMES]
        failures = []
        for trial in as_completed(trials):
            try:
                yield from trial.result()
            except (RuntimeError, subprocess.SubprocessError) as error:
                failures.append(str(error))
    if failures:
        raise RuntimeError("\n".join(failures))


def _in_a_guest(disk: Path, runtime: _Runtime) -> list[Result]:
    with booted(disk, runtime.name) as guest:
        guest.run("root", f"loginctl enable-linger {runtime.user}")
        results = [_try(guest, runtime)]
        return [*results, _try_over_ssh(guest)] if runtime.user == DOCKER_USER else results


def _try(guest: Guest, runtime: _Runtime) -> Result:
    system = guest.run(runtime.user, 'echo "Linux $(uname -r), $(python -V)"')
    runtime.run(
        guest, f"{runtime.start}\ntimeout 600 sh -c 'until docker info >/dev/null 2>&1; do sleep 5; done'"
    )
    doctor = runtime.run(guest, f"cd $(mktemp -d); echo '{_LADDER}' > ladder.yaml; arena doctor --json")
    findings = {each["subject"]: each for each in json.loads(doctor)["findings"]}
    # A note would say that the base was not pulled, that a relay is needed or that the cgroup is unreadable.
    if notes := [each["text"] for each in findings.values() if each["state"] != "ok"]:
        raise RuntimeError(f"{runtime.name}: {' '.join(notes)}")
    printed = runtime.run(guest, f"python {CHECKOUT}/platforms/_trial.py docker 2>&1")
    if "cannot limit" in printed:
        raise RuntimeError(f"{runtime.name} is said to ignore a limit that `arena doctor` found in force.")
    runtime.run(guest, f"{_PYTEST} {shlex.join(_TESTS)}")
    runtime.run(guest, "arena clean")
    left = runtime.run(guest, "docker ps --all --quiet; docker images --format '{{.Repository}}:{{.Tag}}'")
    if left != BASE_IMAGE:
        raise RuntimeError(f"{runtime.name}: `arena clean` left more than {BASE_IMAGE}:\n{left}")
    return Result(
        f"Debian 13, {runtime.name}", f"{findings['Docker']['text']}; {system}", printed.split()[-1]
    )


def _try_over_ssh(guest: Guest) -> Result:
    environment = guest.environment | {"DOCKER_HOST": f"ssh://{DOCKER_USER}@guest"}
    base = f"base_image: {BASE_IMAGE}"
    trial = [sys.executable, _trial.__file__, "docker", base]
    digest = subprocess.check_output(trial, env=environment, text=True).split()[-1]
    with tempfile.TemporaryDirectory() as folder:
        ladder = f"bots: [random, tactician]\n{base}\n{_LADDER}"
        Path(folder, "ladder.yaml").write_text(ladder, encoding="utf-8")
        dry_run = [sys.executable, "-m", "arena", "run", "--dry-run", "--json"]
        workers = json.loads(subprocess.check_output(dry_run, env=environment, cwd=folder))["workers"]
    if workers != CORES:
        raise RuntimeError(f"{workers} workers would share the guest's {CORES} core.")
    return Result(
        "this machine, with the guest's Docker over SSH", f"through the relay, on {BASE_IMAGE}", digest
    )
