"""The disk of the emulated Debian: its container runtimes, two plain users, a registry, and this checkout."""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from platforms._base_image import publish_base_image
from platforms._checkout import ROOT
from platforms._debian_tree import CACHE, debian_tree

DOCKER_USER, ROOTLESS_USER = "ann", "bob"
"""Only the first is in the docker group."""
PROGRAMS = "/opt/trial/venv/bin"
CHECKOUT = "/opt/trial/checkout"
"""The tests and the trial, without the packages, so that only the installed arena can be imported."""

_PACKAGES = (
    *("linux-image-cloud-amd64", "systemd-sysv", "dbus-user-session", "libpam-systemd", "udev", "kmod"),
    *("procps", "iproute2", "ca-certificates", "docker.io", "docker-cli", "apparmor", "rootlesskit"),
    *("slirp4netns", "podman", "crun", "catatonit", "uidmap", "passt", "netavark", "nftables"),
    *("docker-registry", "openssh-server", "python3-venv"),
)
_REGISTRY = "127.0.0.1:5000"
_REGISTRY_IF_ROOTLESS = "10.0.2.2:5000"
"""Rootless Docker has a network of its own, in which this is the guest's loopback."""
_FILES = {
    "etc/hostname": "guest",
    "etc/hosts": "127.0.0.1 localhost guest",
    "etc/resolv.conf": "",
    "etc/fstab": "/dev/vda / ext4 defaults 0 0",
    # QEMU forwards a port to this address. There is no gateway.
    "etc/systemd/network/guest.network": "[Match]\nDriver=virtio_net\n[Network]\nAddress=10.0.2.15/24",
    "etc/ssh/sshd_config.d/sessions.conf": "MaxSessions 100",
    "etc/docker/registry/config.yml": (
        "version: 0.1\nstorage: {filesystem: {rootdirectory: /var/lib/docker-registry}}\n"
        f"http: {{addr: '{_REGISTRY}'}}"
    ),
    "etc/docker/daemon.json": json.dumps({"registry-mirrors": [f"http://{_REGISTRY}"]}),
    # Podman's service would end after five idle seconds, and an emulator is slow to start it again.
    "etc/containers/containers.conf": "[engine]\nservice_timeout = 0",
    f"home/{ROOTLESS_USER}/.config/docker/daemon.json": json.dumps(
        {
            "registry-mirrors": [f"http://{_REGISTRY_IF_ROOTLESS}"],
            "insecure-registries": [_REGISTRY_IF_ROOTLESS],
        }
    ),
    "etc/containers/registries.conf.d/mirror.conf": (
        f'[[registry]]\nprefix = "*.io"\n[[registry.mirror]]\nlocation = "{_REGISTRY}"\ninsecure = true'
    ),
}
_SET_UP = f"""
useradd --create-home --shell /bin/bash --groups docker {DOCKER_USER}
useradd --create-home --shell /bin/bash {ROOTLESS_USER}
export SYSTEMD_LOG_LEVEL=err  # It would warn that /proc is not mounted.
systemctl --quiet enable systemd-networkd
systemctl --quiet mask systemd-networkd-wait-online.service apt-daily.timer apt-daily-upgrade.timer
systemctl --quiet disable podman.service podman.socket podman-auto-update.service podman-restart.service
systemctl --quiet disable docker.service containerd.service  # The socket starts them when they are wanted.
python3 -m venv --without-pip {PROGRAMS}/..
"""
_FINISH = f"""
printf '#!/bin/sh\\nexec {PROGRAMS}/python -m arena "$@"\\n' > {PROGRAMS}/arena
chmod +x {PROGRAMS}/arena
python3 -m compileall -qq {PROGRAMS}/../lib {CHECKOUT} || true
rm /var/lib/dpkg/info/*.list  # Podman has them searched for each `docker info`.
chmod -R a+rX /opt/trial /var/lib/docker-registry
for user in {DOCKER_USER} {ROOTLESS_USER}; do chown -R $user: /home/$user; done
"""


def guest_tree() -> Path:
    return debian_tree(_PACKAGES)


def key_of(disk: Path) -> Path:
    """The SSH key that root and both users accept."""
    return disk.with_name("key")


@contextlib.contextmanager
def guest_disk() -> Iterator[Path]:
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="disk-", dir=CACHE) as folder:
        disk = Path(folder, "disk")
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key_of(disk)], check=True)
        _make_disk(disk, key_of(disk).with_suffix(".pub").read_text())
        yield disk


def _make_disk(disk: Path, public_key: str) -> None:
    tree = disk.with_name("tree")
    subprocess.run(["cp", "--archive", "--reflink=auto", guest_tree(), tree], check=True)
    subprocess.run(["chroot", tree, "sh", "-ec", _SET_UP], check=True)
    homes = ("root", f"home/{DOCKER_USER}", f"home/{ROOTLESS_USER}")
    for name, text in (_FILES | {f"{home}/.ssh/authorized_keys": public_key for home in homes}).items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(f"{text}\n")
    publish_base_image(tree / "var/lib/docker-registry")
    _install_checkout(tree)
    subprocess.run(["chroot", tree, "sh", "-ec", _FINISH], check=True)
    subprocess.run(["mkfs.ext4", "-q", "-O", "^has_journal", "-d", tree, disk, "12G"], check=True)
    shutil.rmtree(tree)


def _install_checkout(tree: Path) -> None:
    """With the versions that are installed here, which are those of the lock file."""
    (site,) = (tree / PROGRAMS[1:]).parent.glob("lib/python3.*/site-packages")
    pins = tree / "opt/trial/pins.txt"
    others = (each for each in metadata.distributions() if each.name != "uno-arena")
    pins.write_text("\n".join(f"{each.name}=={each.version}" for each in others))
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--root-user-action=ignore"]
    install += [f"--python-version={site.parent.name.removeprefix('python')}", "--only-binary=:all:"]
    wanted = [str(ROOT), "pytest", "pytest-timeout", "hypothesis"]
    subprocess.run([*install, f"--target={site}", f"--constraint={pins}", *wanted], check=True)
    checkout = tree / CHECKOUT[1:]
    for folder in ("tests", "platforms"):
        shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", checkout)
