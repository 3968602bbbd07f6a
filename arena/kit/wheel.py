"""This very installation as a wheel. It needs no build tool and no network, in a checkout or out of one."""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from arena.bots.folders import read_folder
from arena.data import shipped
from arena_sdk.loading import LATER_EXAMPLES

# By name, since an organiser may keep a model solution beside them.
_EXAMPLE_BOTS = ("learner", "random", "rusty", "searcher", "strategist", "tactician", *LATER_EXAMPLES)
_CODE = ("**/*.py", "**/*.pyi", "py.typed")
_PATTERNS = {
    "arena": (
        *_CODE,
        *("bots/starter/**/*.txt", "config/templates/*.yaml", "kit/*.jinja"),
        *("luck/*.json", "luck/*.npz"),
        *("web/templates/**/*.html", "web/static/**/*.css", "web/static/**/*.js", "web/static/*.svg"),
    ),
    "arena_sdk": _CODE,
}
_METADATA = ("METADATA", "entry_points.txt", "licenses/LICENSE")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: arena kit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
PROTO = "arena/v1/arena.proto"


@cache
def own_wheel() -> tuple[str, bytes]:
    """Its file's name, and its content."""
    installed = metadata.distribution("uno-arena")
    stem = f"uno_arena-{installed.version}"
    files = dict(sorted([*_packages(), *_data()]))
    facts = {name: text.encode() for name in _METADATA if (text := installed.read_text(name))}
    files |= {f"{stem}.dist-info/{name}": content for name, content in (facts | {"WHEEL": _WHEEL}).items()}
    record = f"{stem}.dist-info/RECORD"
    return f"{stem}-py3-none-any.whl", zipped(files | {record: _record(files, record)})


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Equal files give equal bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _packages() -> Iterator[tuple[str, bytes]]:
    for package, patterns in _PATTERNS.items():
        root = Path(str(resources.files(package)))
        for file in (file for pattern in patterns for file in root.glob(pattern)):
            path = file.relative_to(root)
            if path.parts[0] != "_data" and not any(part.startswith(".") for part in path.parts):
                yield f"{package}/{path.as_posix()}", file.read_bytes()


def _data() -> Iterator[tuple[str, bytes]]:
    yield f"arena/_data/proto/{PROTO}", (shipped("proto") / PROTO).read_bytes()
    for name in _EXAMPLE_BOTS:
        for path, content in read_folder(shipped("example_bots") / name).items():
            yield f"arena/_data/example_bots/{name}/{path}", content


def _record(files: Mapping[str, bytes], own_path: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([path, f"sha256={digest}", len(content)])
    rows.writerow([own_path, "", ""])
    return text.getvalue().encode()
