"""A base image made of the host's own interpreter, for machines that reach no registry."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import cache_from_source
from pathlib import Path

from arena.sandbox.images.layers import Layer

PREFIX = "/usr/local"
"""As in the official images, so that the same Dockerfile builds on either."""

_LEFT_OUT = re.compile(
    r"(site|dist)-packages|tests?|idlelib|tkinter|turtle.*|ensurepip|lib2to3|pydoc_data|config-.*|__pycache__"
    r"|sitecustomize\.py|_tkinter\..*|_test.*"
)
# A manylinux wheel may count on these, and glibc loads some of them only when they are needed.
_SYSTEM_LIBRARIES = (
    *("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1", "libm.so.6", "libdl.so.2", "librt.so.1"),
    *("libpthread.so.0", "libutil.so.1", "libresolv.so.2"),
)
_TOOLS = ("sh", "env", "cat", "ls", "cp", "mkdir", "chmod", "sleep")
_ACCOUNTS = {
    "passwd": b"root:x:0:0::/:/bin/sh\nnobody:x:65534:65534::/tmp:/bin/sh\n",
    "group": b"root:x:0:\nnogroup:x:65534:\n",
}


def identity() -> tuple[object, ...]:
    """Changes whenever the assembled image would."""
    program = Path(sys.executable).resolve()
    return sys.version, str(program), program.stat().st_mtime, Path(__file__).read_bytes()


def can_assemble() -> bool:
    return sys.platform == "linux" and bool(shutil.which("ldd"))


def assemble(layer: Layer) -> None:
    version = sysconfig.get_python_version()
    programs = {f"{PREFIX}/bin/python{version}": Path(sys.executable).resolve()}
    programs |= {
        f"/bin/{tool}": Path(path) for tool in _TOOLS if (path := shutil.which(tool, path=os.defpath))
    }
    modules = dict(_standard_library(f"{PREFIX}/{sys.platlibdir}/python{version}"))
    for path, source in (programs | modules).items():
        layer.add_copy(source, path)
    for name in ("python", "python3"):
        layer.add_link(f"{PREFIX}/bin/{name}", f"python{version}")
    layer.add_link("/usr/bin/env", "/bin/env")
    _add_shared_libraries(
        layer, [*programs.values(), *(file for file in modules.values() if file.suffix == ".so")]
    )
    layer.add_files(_ACCOUNTS, "/etc")
    layer.add_folder("/tmp", 0o1777)  # runc gives a tmpfs the mode of the folder that it covers


def _standard_library(folder: str) -> Iterator[tuple[str, Path]]:
    root = Path(sysconfig.get_path("stdlib"))
    for parent, children, names in os.walk(root):
        children[:] = [name for name in children if not _LEFT_OUT.fullmatch(name)]
        for file in (Path(parent, name) for name in names if not _LEFT_OUT.fullmatch(name)):
            compiled = [Path(cache_from_source(str(file)))] if file.suffix == ".py" else []
            for each in (file, *compiled):
                if each.is_file() and each.is_relative_to(root):
                    yield f"{folder}/{each.relative_to(root)}", each


def _add_shared_libraries(layer: Layer, users: list[Path]) -> None:
    """All go in one folder that the loader searches by itself, and the loader where programs expect it."""
    listing = subprocess.run(["ldd", *users], capture_output=True, text=True).stdout
    needed = {
        name: Path(path) for name, path in re.findall(r"^\s+(\S+) => (/.+) \(0x", listing, re.MULTILINE)
    }
    home = next((path.parent for name, path in needed.items() if name.startswith("libc.")), Path("/lib"))
    needed = {name: home / name for name in _SYSTEM_LIBRARIES if (home / name).exists()} | needed
    for name, source in needed.items():
        layer.add_copy(source, str(home / name))
    for loader in re.findall(r"^\s+(/\S+) \(0x", listing, re.MULTILINE):
        layer.add_copy(Path(loader), loader)
