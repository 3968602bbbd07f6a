"""Windows Python under Wine, in a Debian 13 tree. It needs root, mmdebstrap and micromamba."""

import os
import shutil
import subprocess
import sys

from platforms._checkout import ROOT, UV
from platforms._debian_tree import debian_tree

PYTHON = "3.12"

_ENVIRONMENT = {
    "PATH": os.defpath,
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "XDG_RUNTIME_DIR": "/run",
    "WINEPREFIX": "/wine",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
}
# In namespaces of its own, so that its mounts and its processes end with it.
_ENTER = ("unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-ec")
_MOUNT = 'mount -t proc proc "$0/proc"; exec unshare --root="$0" "$@"'


class Wine:
    def __init__(self) -> None:
        self._tree = debian_tree(["wine", "wine64"])
        self.drive = self._tree / "wine/drive_c"
        if not (self.drive / "Python").exists():
            self._install_python()

    def run(self, *command: str, folder: str = "", **variables: str) -> str:
        """Runs a Windows program in a folder of drive C, and returns what it printed."""
        (self.drive / folder).mkdir(parents=True, exist_ok=True)
        inside = [
            f"--wd=/wine/drive_c/{folder}",
            "sh",
            "-c",
            'wine "$@"; ended=$?; wineserver -k; exit $ended',
        ]
        with subprocess.Popen(
            [shutil.which(_ENTER[0]) or "", *_ENTER[1:], _MOUNT, self._tree, *inside, "sh", *command],
            env=_ENVIRONMENT | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as wine:
            lines = []
            for line in wine.stdout or ():
                print(line, end="", flush=True)
                lines.append(line)
        if wine.returncode:
            raise subprocess.CalledProcessError(wine.returncode, command)
        return "".join(lines)

    def install(self, *more: str) -> None:
        """The checkout, in the virtual environment C:\\venv, by Windows' own pip."""
        wheels = self.drive / "wheels"
        wheels.mkdir(exist_ok=True)
        wanted = "\n".join([f"uno-arena[learn] @ {ROOT.as_uri()}", *more])
        resolve = [
            "pip",
            "compile",
            "-",
            "--quiet",
            "--python-platform=windows",
            f"--python-version={PYTHON}",
        ]
        pins = subprocess.check_output([UV, *resolve, "--no-emit-package=uno-arena"], input=wanted, text=True)
        (wheels / "pins.txt").write_text(pins)
        fetch = ["--quiet", "--no-deps", "--platform=win_amd64", f"--python-version={PYTHON}", "-rpins.txt"]
        subprocess.run([sys.executable, "-m", "pip", "download", *fetch], cwd=wheels, check=True)
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", wheels, ROOT], check=True)
        shutil.rmtree(self.drive / "venv", ignore_errors=True)
        self.run("python", "-m", "venv", r"C:\venv")
        offline = ["--quiet", "--no-index", r"--find-links=C:\wheels"]
        self.run(r"C:\venv\Scripts\pip.exe", "install", *offline, "uno-arena[learn]", *more)

    def _install_python(self) -> None:
        self.run("wineboot", "--init")
        draft = self.drive / "Python.part"
        shutil.rmtree(draft, ignore_errors=True)
        create = [
            "create",
            "--yes",
            "--quiet",
            "--platform=win-64",
            "--channel=conda-forge",
            f"--prefix={draft}",
        ]
        environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
        subprocess.run(["micromamba", *create, f"python={PYTHON}"], env=environment, check=True)
        shutil.rmtree(draft / "lib", ignore_errors=True)  # pip's place on Linux, which would hide Lib
        draft.rename(self.drive / "Python")
