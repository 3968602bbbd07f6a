"""Boots the emulated Debian. It can reach no network, and its SSH server is on a loopback port here."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from platforms._guest_disk import PROGRAMS, guest_tree, key_of

CORES = 1
"""Several would wait for one another on a busy host."""
_MEMORY = "2G"
_BOOT_SECONDS = 900
_COMMAND_SECONDS = 3600
_SSH_CONFIG = """
HostName 127.0.0.1
Port {port}
IdentityFile "{key}"
IdentitiesOnly yes
UserKnownHostsFile "{folder}/known_hosts"
StrictHostKeyChecking accept-new
BatchMode yes
LogLevel ERROR
ControlMaster auto
ControlPath "{folder}/%r"
ControlPersist 60
"""


class Guest:
    def __init__(self, folder: Path, name: str) -> None:
        """`folder` has an `ssh` that leads here, whatever host it is given."""
        self._name = name
        self._began = time.monotonic()
        self.environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}

    def run(self, user: str, script: str) -> str:
        """What the script prints, which is also shown as it comes. Raises if any command in it fails."""
        lines = []
        command = ["ssh", f"{user}@guest", f"PATH={PROGRAMS}:$PATH timeout {_COMMAND_SECONDS} bash -e"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, env=self.environment, stdin=pipe, stdout=pipe, text=True) as ssh:
            assert ssh.stdin
            assert ssh.stdout
            with ssh.stdin:
                ssh.stdin.write(f"{{\n{script}\n}} </dev/null\n")
            for line in ssh.stdout:
                sys.stderr.write(f"[{self._name}, {time.monotonic() - self._began:.0f} s] {line}")
                lines.append(line)
        if ssh.returncode:
            raise RuntimeError(f"{self._name}: this failed with exit code {ssh.returncode}:\n{script}")
        return "".join(lines).strip()

    def answers(self) -> bool:
        command = ["ssh", "-o", "ConnectTimeout=30", "root@guest", "test ! -e /run/nologin"]
        return subprocess.run(command, env=self.environment, capture_output=True).returncode == 0


@contextlib.contextmanager
def booted(disk: Path, name: str) -> Iterator[Guest]:
    """It writes to a copy of the disk, so several can run at once."""
    with tempfile.TemporaryDirectory(prefix="guest-") as temporary:
        folder = Path(temporary)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (folder / "ssh_config").write_text(_SSH_CONFIG.format(port=port, folder=folder, key=key_of(disk)))
        (folder / "ssh").write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F "{folder}/ssh_config" "$@"\n')
        (folder / "ssh").chmod(0o755)
        with subprocess.Popen(_emulator(disk, port), cwd=folder, stdin=subprocess.DEVNULL) as emulator:
            try:
                guest, deadline = Guest(folder, name), time.monotonic() + _BOOT_SECONDS
                while not guest.answers():
                    if emulator.poll() is not None or time.monotonic() > deadline:
                        console = folder / "console"
                        said = console.read_text(errors="replace")[-2000:] if console.exists() else ""
                        raise RuntimeError(f"The guest did not boot.\n{said}")
                    time.sleep(2)
                yield guest
            finally:
                emulator.kill()


def _emulator(disk: Path, port: int) -> list[str]:
    tree = guest_tree()
    # A plain processor: vector instructions are slower to emulate than the code that does without them.
    return [
        *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-smp", str(CORES), "-m", _MEMORY),
        *("-nodefaults", "-display", "none", "-serial", "file:console", "-no-reboot"),
        *("-kernel", str(tree / "vmlinuz"), "-initrd", str(tree / "initrd.img")),
        *("-append", "root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off init_on_alloc=0"),
        *("-drive", f"file={disk},format=raw,if=virtio,snapshot=on", "-device", "virtio-rng-pci"),
        *("-nic", f"user,model=virtio-net-pci,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:{port}-:22"),
    ]
