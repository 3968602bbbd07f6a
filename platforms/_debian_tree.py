"""Debian 13 trees, built once from this machine's own mirror. It needs root and mmdebstrap."""

import hashlib
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from arena.sandbox.disk import cache_folder

CACHE = cache_folder().with_name("uno-arena-platforms")
"""Beside the arena's own cache, which `arena clean` empties."""


def debian_tree(packages: Sequence[str], variant: str = "apt") -> Path:
    tree = CACHE / f"debian-{hashlib.sha256(repr((packages, variant)).encode()).hexdigest()[:12]}"
    if not tree.exists():
        draft = tree.with_suffix(".part")
        shutil.rmtree(draft, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        options = [f"--variant={variant}", f"--include={','.join(packages)}"]
        # With mounts of its own, so that a killed build leaves none in a draft that is later removed.
        subprocess.run(["unshare", "--mount", "mmdebstrap", *options, "trixie", draft, _mirror()], check=True)
        draft.rename(tree)
    return tree


def _mirror() -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    if not (mirrors := subprocess.check_output(query, text=True).split()):
        raise RuntimeError("apt knows no Debian mirror. Run this on Debian, after `apt-get update`.")
    return mirrors[0]
