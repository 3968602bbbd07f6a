"""A stand-in for `python:3.13-slim`, written straight into the storage of a registry."""

import hashlib
import json
import subprocess
from pathlib import Path

from platforms._debian_tree import debian_tree

_REPOSITORY, _TAG = "library/python", "3.13-slim"
BASE_IMAGE = f"python:{_TAG}"

_LEFT_OUT = ("dev/*", "usr/share/doc", "usr/share/locale", "usr/share/man", "var/cache", "var/lib")
_OCI = "application/vnd.oci.image"


def publish_base_image(storage: Path) -> None:
    tree = debian_tree(("python3", "python-is-python3"))
    pack = ["tar", "--create", "--numeric-owner", *(f"--exclude=./{each}" for each in _LEFT_OUT), "."]
    root = storage / "docker/registry/v2"
    repository = root / "repositories" / _REPOSITORY

    def store(content: bytes, kind: str, *links: str) -> dict[str, object]:
        digest = hashlib.sha256(content).hexdigest()
        files = {repository / link.format(digest) / "link": f"sha256:{digest}".encode() for link in links}
        for path, data in {root / f"blobs/sha256/{digest[:2]}/{digest}/data": content, **files}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return {"mediaType": f"{_OCI}.{kind}", "digest": f"sha256:{digest}", "size": len(content)}

    # It is not compressed, since an emulator is slow to inflate.
    layer = store(subprocess.check_output(pack, cwd=tree), "layer.v1.tar", "_layers/sha256/{}")
    description = {
        "architecture": "amd64",
        "os": "linux",
        "created": "2025-01-01T00:00:00Z",
        "config": {"Env": ["PATH=/usr/local/bin:/usr/bin:/bin"], "Cmd": ["python3"]},
        "rootfs": {"type": "layers", "diff_ids": [layer["digest"]]},
        "history": [{"created_by": "mmdebstrap"}],
    }
    manifest = {
        "schemaVersion": 2,
        "mediaType": f"{_OCI}.manifest.v1+json",
        "config": store(json.dumps(description).encode(), "config.v1+json", "_layers/sha256/{}"),
        "layers": [layer],
    }
    links = ("_manifests/revisions/sha256/{}", f"_manifests/tags/{_TAG}/current")
    store(json.dumps(manifest).encode(), "manifest.v1+json", *links)
