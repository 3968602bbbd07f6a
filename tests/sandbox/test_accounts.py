"""A machine has only one version of cgroups, so both are laid out here as files."""

import mmap
import os
import sys

import pytest

from arena.sandbox.docker.cgroups import find_cgroup
from arena.sandbox.interface import Paging
from tests.bots.packing import folder_of

THREAD = b"%d\n" % os.getpid()
CACHED = b"shmem 30\ninactive_file 12\nactive_file 8\n"
VERSION_1 = (
    "5:pids:/docker/abc\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n0::/docker/abc\n",
    {
        "cpu,cpuacct/docker/abc/tasks": THREAD,
        "cpu,cpuacct/docker/abc/cpuacct.usage": b"2500000000\n",
        "memory/docker/abc/memory.usage_in_bytes": b"100\n",
        "memory/docker/abc/memory.max_usage_in_bytes": b"300\n",
        "memory/docker/abc/memory.stat": b"pgpgin 9\npgmajfault 7\nworkingset_refault_file 5\n" + CACHED,
        "pids/docker/abc/pids.events": b"max 1\n",
    },
)
VERSION_2 = (
    "0::/system.slice/docker-abc.scope\n",
    {
        "system.slice/docker-abc.scope/cgroup.threads": THREAD,
        "system.slice/docker-abc.scope/cpu.stat": b"usage_usec 2500000\nuser_usec 2000000\n",
        "system.slice/docker-abc.scope/memory.current": b"100\n",
        "system.slice/docker-abc.scope/memory.peak": b"300\n",
        "system.slice/docker-abc.scope/memory.stat": CACHED + b"workingset_refault 5\npgmajfault 7\n",
        "system.slice/memory.events": b"low 0\nhigh 0\nmax 40\noom 2\noom_kill 3\n",
        "system.slice/docker-abc.scope/pids.events": b"max 1\n",
    },
)
PODMAN = (
    "0::/system.slice/libpod-abc.scope/container\n",
    {
        name.replace("docker-abc.scope", "libpod-abc.scope/container"): text
        for name, text in VERSION_2[1].items()
    },
)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("membership", "files"), [VERSION_1, VERSION_2, PODMAN], ids=["v1", "v2", "podman"])
def test_a_containers_accounts_are_read_from_its_cgroup(tmp_path, membership, files):
    cgroup = find_cgroup(membership, "abc", str(folder_of(tmp_path, files)))
    assert (cgroup.usage().cpu, cgroup.memory(), cgroup.refused_a_process()) == (2.5, (100, 300), True)
    assert cgroup.paging() == Paging(held=80, faults=7, reread=5 * mmap.PAGESIZE)
    assert cgroup.limits_reached() == {1: None, 2: 2}[cgroup.version]


def test_a_process_of_ours_is_not_taken_for_a_remote_daemons_container():
    assert find_cgroup("0::/user.slice/session-1.scope\n", "abc") is None
