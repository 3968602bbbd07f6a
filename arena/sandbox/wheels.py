"""Resolves and unpacks requirements with pip, from wheels only, so that none of their code runs."""

import json
import platform
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from arena.errors import InputError, MachineError
from arena.sandbox.disk import cache_folder, content_key, exclusively, remove_tree

MAX_BYTES = 2 * 2**30
MAX_SECONDS = 600

# A bot's own copy of these would be imported in place of the SDK's, which needs at least this much.
_MIN_VERSIONS = "grpcio>=1.68.1\nprotobuf>=5.28.1\n"
# Despite --only-binary, pip builds source that a wheel names by its URL. Every build needs a child process.
_PIP_NO_BUILDS = """
import runpy, sys
def refuse(event, _):
    if event == "subprocess.Popen":
        raise PermissionError("a package would have to be built from source")
sys.addaudithook(refuse)
runpy.run_module("pip", run_name="__main__", alter_sys=True)
"""
_UNREACHABLE = ("Retrying (", "Could not fetch URL", "ConnectionError", "Read timed out", "No space left")


@dataclass(frozen=True)
class Target:
    """The Linux and the Python that wheels must suit."""

    python: str = "{}.{}".format(*sys.version_info)
    machine: str = platform.machine().replace("arm64", "aarch64")
    libc: str = "glibc 2.36"
    """Debian 12's, the oldest under any current `python:X.Y-slim`."""

    def options(self) -> list[str]:
        name, _, version = self.libc.partition(" ")
        if name == "glibc":
            newest = int(version.split(".")[1])
            systems = [*(f"manylinux_2_{minor}" for minor in range(newest, 4, -1)), "manylinux2014"]
        else:
            systems = ["musllinux_1_2", "musllinux_1_1"]
        return [f"--python-version={self.python}", *(f"--platform={each}_{self.machine}" for each in systems)]

    def wants(self, requirement: Requirement) -> bool:
        """pip would judge a marker such as `sys_platform == "win32"` by the host."""
        facts = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}
        facts |= {"platform_machine": self.machine, "python_version": self.python}
        try:
            return requirement.marker is None or requirement.marker.evaluate(facts)
        except (ValueError, KeyError):
            raise InputError(f'requirements.txt: the condition in "{requirement}" is not valid.') from None


def resolve(requirements: Sequence[str], target: Target | None, index: str | None) -> list[str]:
    """`name==version` for the requirements and all that they need. With no target, for this interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        _pip(requirements, target, index, Path(folder), "--dry-run", "--report=report.json")
        report = json.loads(Path(folder, "report.json").read_bytes())
    chosen = [item["metadata"] for item in report["install"]]
    return sorted(f"{canonicalize_name(each['name'])}=={each['version']}" for each in chosen)


def libraries(requirements: Sequence[str], target: Target | None, index: str | None) -> Path:
    """A folder to import the requirements from. It is made once, and then kept in the cache."""
    key = content_key(requirements, target or (sys.version, platform.machine()), index)
    folder = cache_folder() / "libraries" / key
    with exclusively(key):
        if not folder.exists():
            work = folder.with_suffix(".part")
            remove_tree(work)
            (work / "site").mkdir(parents=True)
            try:
                _pip(requirements, target, index, work, "--no-compile")
                if sum(path.lstat().st_size for path in work.rglob("*")) > MAX_BYTES:
                    raise InputError(f"requirements.txt: its packages exceed {MAX_BYTES >> 30} GiB.")
                (work / "site").rename(folder)
            finally:
                remove_tree(work)
    return folder


def _pip(
    requirements: Sequence[str], target: Target | None, index: str | None, work: Path, *more: str
) -> None:
    """Run pip in an empty folder, where no file can pass for a module or a requirement."""
    (work / "floors.txt").write_text(_MIN_VERSIONS)
    (work / "wanted.txt").write_text("\n".join(_for_target(requirements, target)))
    command = [
        *(sys.executable, "-P", "-c", _PIP_NO_BUILDS, "install", "--only-binary=:all:", "--ignore-installed"),
        *("--no-input", "--no-user", "--disable-pip-version-check", "--quiet", "--retries=2"),
        *("--target=site", "--constraint=floors.txt", "--requirement=wanted.txt", *more),
        *(target.options() if target else []),
        *([f"--extra-index-url={index}"] if index else []),
    ]
    try:
        done = subprocess.run(
            command, cwd=work, capture_output=True, text=True, errors="replace", timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise MachineError(f"pip did not fetch {', '.join(requirements)} within {MAX_SECONDS} s.") from None
    if done.returncode:
        raise _failure(done.stderr)


def _for_target(requirements: Sequence[str], target: Target | None) -> list[str]:
    if target is None:
        return list(requirements)
    return [text.partition(";")[0] for text in requirements if target.wants(Requirement(text))]


def _failure(complaints: str) -> InputError | MachineError:
    errors = [line.removeprefix("ERROR: ") for line in complaints.splitlines() if line.startswith("ERROR: ")]
    reason = "; ".join(error.partition(" (from versions")[0][:200] for error in errors[-2:])
    if not errors or any(sign in complaints for sign in _UNREACHABLE):
        return MachineError(f"pip could not fetch a bot's requirements: {complaints.strip()[-400:]}")
    return InputError(f"requirements.txt: {reason}. Only packages that have a wheel can be used.")
