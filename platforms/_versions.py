"""The checkout with other versions of Python and of its libraries. It needs micromamba and Docker."""

import os
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from platforms import _trial
from platforms._checkout import ROOT, UV
from platforms._result import Result

_TEST_TOOLS = ("cryptography", "httpx", "hypothesis", "pytest", "pytest-timeout", "scipy")
# Each library is used in earnest by some of these. The trial ladder covers gRPC, h2, numpy and YAML.
_TESTS = (
    "tests/backup/test_bad_backups.py",
    "tests/cli/test_app.py",
    "tests/cli/test_check.py",
    "tests/cli/remote/test_real_host.py::test_an_entrant_fails_and_then_enters_the_standings",
    "tests/config/test_document.py",
    "tests/entries/test_portability.py",
    "tests/execution/test_cluster.py::test_the_games_equal_a_local_runs_over_tls_though_a_block_runs_twice",
    "tests/fast",
    "tests/learn",
    "tests/release/test_commands.py",
    "tests/sandbox/test_fetching.py",
    "tests/sandbox/test_sizes.py",
    "tests/sdk/test_own_process.py",
    "tests/test_libraries.py",
    "tests/web/hosting/test_uploads.py",
    "tests/web/test_routes.py",
    "tests/web/test_server.py",
)
_SHOW_VERSIONS = """
import importlib.metadata, platform, sys
names = [each.name.lower() for each in importlib.metadata.distributions()]
libraries = [f"{name} {importlib.metadata.version(name)}" for name in sys.argv[1:] if name in names]
print(f"Python {platform.python_version()}", *libraries, sep=", ")
"""

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENTS: list[str] = [
    *PROJECT["dependencies"],
    *(each for extra in PROJECT["optional-dependencies"].values() for each in extra),
]


def try_versions(name: str, python: str, libraries: Sequence[str]) -> Iterator[Result]:
    """`python` is in conda's notation. Whatever `libraries` leaves open gets its newest version."""
    with tempfile.TemporaryDirectory(prefix=f"arena-{name}-") as folder:
        program = _install(Path(folder), python, libraries)
        names = [re.split(r"[^\w-]", each)[0] for each in REQUIREMENTS]
        versions = subprocess.check_output([program, "-c", _SHOW_VERSIONS, *names], text=True).strip()
        print(versions, flush=True)
        for sandbox in ("process", "docker"):
            digest = subprocess.check_output([program, _trial.__file__, sandbox], text=True).split()[-1]
            yield Result(f"{name}, {sandbox}", versions, digest)
        tests = [str(program), "-m", "pytest", "--quiet", "-p", "no:cacheprovider", *_TESTS]
        subprocess.run(tests, cwd=ROOT, env=os.environ | {"CI": "true"}, check=True)


def _install(folder: Path, python: str, libraries: Sequence[str]) -> Path:
    create = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge", f"--prefix={folder}/conda"]
    subprocess.run([*create, python], check=True)
    subprocess.run([folder / "conda/bin/python", "-m", "venv", "--without-pip", folder / "venv"], check=True)
    program = folder / "venv/bin/python"
    # Wheels only, since a student's laptop has no compiler.
    install = ["pip", "install", "--quiet", f"--python={program}", "--compile-bytecode"]
    subprocess.run([UV, *install, "--only-binary=:all:", *libraries, *_TEST_TOOLS], check=True)
    subprocess.run([UV, *install, "--no-deps", "--editable", ROOT], check=True)
    return program
