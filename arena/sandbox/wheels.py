"""Resolves and unpacks requirements with pip, from wheels only, so that none of their code runs."""

import contextlib
import errno
import json
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from arena.config.units import show_size
from arena.sandbox.blame import BuildFailed, Reason, build_error
from arena.sandbox.disk import cache_folder, content_key, exclusively, remove_tree, trim
from arena.sandbox.exit_reasons import exited
from arena.sandbox.fetching import pip_inside
from arena.sandbox.fetching.pip_inside import PROGRESS_FILE, PROGRESS_SECONDS, Report, public_address
from arena.sandbox.fetching.pip_limits import Cuda, Excess
from arena.sandbox.fetching.progress import published
from arena.sandbox.fetching.unmet import MIN_VERSIONS, Unmet, explain
from arena.text import Notify

MAX_BYTES = 2 * 2**30
"""Of a bot's wheels, both as they are downloaded and once they are unpacked."""
MAX_SECONDS = 600
MAX_CACHED_DOWNLOADS = 2 * 2**30
"""pip never empties its cache, which also gets the wheels of bots that are refused."""

_ALWAYS_THERE = "typing-extensions"
_MOST_SAID = 500  # characters, since a wheel chooses the names in a refusal
_NAMED = 3  # of the largest packages, in a refusal
_CUDA = (
    "A bot has no GPU, so it cannot use CUDA. Export your model to ONNX and "
    "list `onnxruntime` instead, or ask the organiser for a `package_index` with torch's `+cpu` wheels."
)
_DISK_FULL = "The disk has no room for a bot's requirements. Free some, for example with `arena clean`."


def linux_machine(name: str) -> str:
    """Windows and macOS have other names for the same processors."""
    return {"amd64": "x86_64", "arm64": "aarch64"}.get(name.lower(), name)


@dataclass(frozen=True)
class Target:
    """The Linux and the Python that wheels must suit."""

    python: str = "{}.{}".format(*sys.version_info)
    machine: str = linux_machine(platform.machine())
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

    def markers(self) -> dict[str, str]:
        """pip would judge a marker such as `sys_platform == "win32"` by the host."""
        facts = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}
        facts |= {"platform_machine": self.machine, "python_version": self.python}
        facts |= {"implementation_name": "cpython", "platform_python_implementation": "CPython"}
        if self.python != Target.python:  # uv writes its conditions with the first of these
            facts |= dict.fromkeys(("python_full_version", "implementation_version"), f"{self.python}.0")
        return facts

    def wants(self, requirement: Requirement) -> bool:
        try:
            return requirement.marker is None or requirement.marker.evaluate(self.markers())
        except (ValueError, KeyError):
            message = f'requirements.txt: the condition in "{requirement}" is not valid.'
            raise build_error(Reason.BAD_REQUIREMENTS, message) from None


def resolve(
    requirements: Sequence[str],
    target: Target | None,
    index: str | None,
    max_download: int = MAX_BYTES,
    progress: Notify | None = None,
) -> list[str]:
    """`name==version` for the requirements and all that they need. With no target, for this interpreter."""
    with _disk_failures(), tempfile.TemporaryDirectory() as folder:
        options = ("--dry-run", "--report=chosen.json")
        report = _pip(
            requirements, target, index, Path(folder), progress, *options, max_download=max_download
        )
        chosen = [
            item["metadata"] for item in json.loads(Path(folder, "chosen.json").read_bytes())["install"]
        ]
    # Versions that were chosen without the ladder's index may be the wrong ones, and would be kept for good.
    if index and any(address.startswith(public_address(index)) for address in report.failed):
        raise _index_down(report)
    return sorted(f"{canonicalize_name(each['name'])}=={each['version']}" for each in chosen)


def libraries(
    requirements: Sequence[str],
    target: Target | None,
    index: str | None,
    *,
    pinned: bool = False,
    only: Sequence[str] = (),
) -> Path:
    """A folder to import the requirements from. It is made once, and then kept in the cache.

    `pinned` says that they came from `resolve`, which shows that they can be met. With `only`, just
    those are installed, with what they need, and `requirements` fix the versions.
    """
    folder = _folder([*requirements, *only] if only else requirements, target, index)
    with _disk_failures(), exclusively(folder.name):
        if not folder.exists():
            work = folder.with_suffix(".part")
            remove_tree(work)
            (work / "site").mkdir(parents=True)
            try:
                (work / "pins.txt").write_text("\n".join(requirements if only else ()), encoding="utf-8")
                options = ("--no-compile", "--constraint=pins.txt")
                with published(requirements) as progress:
                    _pip(only or requirements, target, index, work, progress, *options, pinned=pinned)
                (work / "site").rename(folder)
            finally:
                remove_tree(work)
    return folder


def cached_size(requirements: Sequence[str], target: Target | None, index: str | None) -> int:
    """The bytes in the folder that `libraries` has made, or 0 if it has made none."""
    folder = _folder(requirements, target, index)
    with _disk_failures():
        return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def _folder(requirements: Sequence[str], target: Target | None, index: str | None) -> Path:
    key = content_key(requirements, target or (sys.version, platform.machine()), index)
    return cache_folder() / "libraries" / key


def check_index(index: str | None) -> None:
    """Raises MachineError unless the package indexes answer, if only to say that they lack a package."""
    with contextlib.suppress(BuildFailed):
        resolve([_ALWAYS_THERE], None, index)


def _pip(
    requirements: Sequence[str],
    target: Target | None,
    index: str | None,
    work: Path,
    progress: Notify | None,
    *more: str,
    pinned: bool = False,
    max_download: int = MAX_BYTES,
) -> Report:
    """Run pip in an empty folder, where no file can pass for a module or a requirement."""
    (work / "floors.txt").write_text("\n".join(map(">=".join, MIN_VERSIONS.items())), encoding="utf-8")
    (work / "wanted.txt").write_text("\n".join(_for_target(requirements, target)), encoding="utf-8")
    limits = {"download": min(max_download, MAX_BYTES), "unpacked": MAX_BYTES}
    downloads = cache_folder() / "downloads"
    trim(downloads, MAX_CACHED_DOWNLOADS)
    command = [
        *(sys.executable, "-P", "-Xutf8", pip_inside.__file__, "report.json", *map(str, limits.values())),
        *("pinned" if pinned else "new", json.dumps(target.markers() if target else {})),
        *("install", f"--cache-dir={downloads}"),
        *("--only-binary=:all:", "--ignore-installed", "--no-input", "--no-user"),
        *("--disable-pip-version-check", "--quiet", "--retries=2"),
        *("--target=site", "--constraint=floors.txt", "--requirement=wanted.txt", *more),
        *(target.options() if target else []),
        *([f"--extra-index-url={index}"] if index else []),
    ]
    try:
        code, complaints = _run(command, work, progress)
    except subprocess.TimeoutExpired:
        message = f"pip did not fetch {', '.join(requirements)} within {MAX_SECONDS} s."
        raise build_error(Reason.INDEX_DOWN, message) from None
    report = Report()
    with contextlib.suppress(FileNotFoundError, ValueError):  # pip was killed, and nothing is known
        report = Report(**json.loads((work / "report.json").read_bytes()))
    if report.excess:
        excess = Excess(*report.excess)  # JSON has made it a list
        raise build_error(Reason.BAD_REQUIREMENTS, _too_large(excess, limits[excess.stage]))
    if report.cuda:
        raise build_error(Reason.BAD_REQUIREMENTS, _needs_cuda(Cuda(*report.cuda)))
    if code:
        raise _failure(report, _quote(complaints) or f"pip {exited(code)}", target, pinned)
    return report


def _run(command: list[str], work: Path, progress: Notify | None) -> tuple[int, str]:
    """The exit code and the errors."""
    deadline, news = time.monotonic() + MAX_SECONDS, "looking for them"
    with subprocess.Popen(
        command,
        cwd=work,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        try:
            while time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    complaints = pip.communicate(timeout=PROGRESS_SECONDS)[1]
                    return pip.returncode, complaints
                with contextlib.suppress(FileNotFoundError):
                    news = (work / PROGRESS_FILE).read_text("utf-8", "replace") or news
                if progress:
                    progress(f"Fetching the packages in requirements.txt: {news}")
            raise subprocess.TimeoutExpired(command, MAX_SECONDS)
        finally:
            pip.kill()


def _for_target(requirements: Sequence[str], target: Target | None) -> list[str]:
    if target is None:
        return list(requirements)
    return [text.partition(";")[0] for text in requirements if target.wants(Requirement(text))]


def _failure(report: Report, quote: str, target: Target | None, pinned: bool) -> Exception:
    if report.disk_full:
        return build_error(Reason.DISK_FULL, _DISK_FULL)
    if report.direct_url:
        return build_error(
            Reason.BAD_REQUIREMENTS,
            f"requirements.txt: one of its packages asks for {report.direct_url[:100]} by a URL. "
            "Only packages that have a wheel on the package index can be used.",
        )
    if report.failed or report.blank:
        return _index_down(report)
    if not report.unsatisfiable:  # With a server at work, that is a download that was cut or garbled.
        reason = Reason.INDEX_DOWN if report.online else Reason.UNKNOWN
        return build_error(reason, f"pip could not fetch a bot's requirements: {quote}")
    if pinned:
        return build_error(
            Reason.PINS_UNAVAILABLE,
            f"The packages that were fixed at a bot's submission cannot be installed here: {quote}. "
            "Use the Python version and the package index that the submission did, or withdraw the bot.",
        )
    linux = "Linux " * bool(target or sys.platform == "linux")
    why = f"{quote}. Only packages that have a wheel can be used."
    if causes := [Unmet(*each) for each in report.unmet]:  # JSON has made them lists
        why = explain(causes, f"{linux}wheel for Python {(target or Target()).python}")[:_MOST_SAID]
    return build_error(Reason.BAD_REQUIREMENTS, f"requirements.txt: {why}")


def _too_large(excess: Excess, limit: int) -> str:
    wheels = {
        " ".join(file.split("-")[:2]): size for file, size in excess.sizes.items() if file.endswith(".whl")
    }
    largest = sorted(wheels, key=lambda name: -wheels[name])[:_NAMED]
    what = "to download" if excess.stage == "download" else "once they are unpacked"
    message = f"requirements.txt: its packages are over the limit of {show_size(limit)} {what}."
    if largest:
        sizes = ", ".join(f"{name} ({wheels[name] / 2**20:,.1f} MiB)" for name in largest)
        message += f" The largest so far: {sizes}."
    if any(
        name.startswith("nvidia_") or (name.startswith("torch ") and "+cpu" not in name) for name in wheels
    ):
        message += f" {_CUDA}"
    return message


def _needs_cuda(cuda: Cuda) -> str:
    torch = f"torch {cuda.version}" + f", which {cuda.needed_by} needs," * bool(cuda.needed_by)
    named = ", ".join(cuda.packages[:_NAMED]) + " and more" * (len(cuda.packages) > _NAMED)
    why = f"{torch} is too large with its CUDA packages ({named})"
    return f"requirements.txt: {why[:_MOST_SAID]}. {_CUDA}"


def _index_down(report: Report) -> Exception:
    address, problem = next(iter(report.failed.items()), None) or (report.blank[0], "a page with no files")
    return build_error(
        Reason.INDEX_DOWN,
        f"A package index is not working: {address} gave {problem}. "
        "Try again later, or check the network and the index's address.",
    )


def _quote(complaints: str) -> str:
    """pip's last errors. They are only shown, and decide nothing."""
    lines = complaints.strip().splitlines()
    errors = [line.removeprefix("ERROR: ") for line in lines if line.startswith("ERROR: ")]
    if not errors or "ERROR: Exception:" in lines:
        return " ".join(lines[-1:])[:400]
    return "; ".join(error.partition(" (from versions")[0][:200] for error in errors[-2:])


@contextlib.contextmanager
def _disk_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise build_error(Reason.DISK_FULL, _DISK_FULL) from error
        raise build_error(Reason.UNKNOWN, f"A bot's requirements could not be fetched: {error}") from error
