import re
import shutil
import subprocess
from functools import cache
from pathlib import Path


@cache
def find_go():
    """The one of `.ci/install-go` comes first, since it has its libraries with it."""
    go = shutil.which("go", path=Path(__file__).parents[2] / ".tools/go/bin") or shutil.which("go")
    version = go and re.search(r"go1\.(\d+)", subprocess.check_output([go, "version"], text=True))
    return go if version and int(version[1]) >= 21 else None
