"""`arena restore` refuses all but a whole backup, and then leaves nothing behind."""

import hashlib
import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest

from arena.backup.manifest import NAME

SAMPLE = Path(__file__).parent / "samples/format-1.zip"
STORE = ".arena/ladder.yaml.sqlite"


@pytest.fixture
def refusal(organiser, monkeypatch):
    (organiser.folder / "empty").mkdir()

    def refusal(content, code=2):
        (organiser.folder / "bad").write_bytes(content)
        monkeypatch.chdir(organiser.folder / "empty")
        before = sorted(organiser.folder.rglob("*"))
        said = organiser("restore", "../bad", code=code).stderr
        assert sorted(organiser.folder.rglob("*")) == before
        assert ".part" not in said
        return said

    return refusal


def from_sample(name):
    with zipfile.ZipFile(SAMPLE) as archive:
        return archive.read(name)


def edited(changes=None, *, listed=False, **keys):
    """The sample with other files, or without those that are None. `listed` puts them in the manifest."""
    with zipfile.ZipFile(SAMPLE) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files[NAME]) | keys
    for name, content in changes.items() if listed else ():
        manifest["files"][name] = {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (files | {NAME: json.dumps(manifest)} | (changes or {})).items():
            if content is not None:
                archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("changes", "keys", "reason"),
    [
        ({NAME: None}, {}, "is not a backup"),
        ({}, {"kind": "another program's"}, "is not a backup"),
        ({}, {"format": 2}, "newer version of arena (format 2"),
        ({}, {"files": 7}, "manifest cannot be read"),
        ({}, {"ladders": ["other.yaml"]}, "lists no ladder file"),
        ({NAME: b"[1"}, {}, "manifest cannot be read"),
        ({STORE: None}, {}, f"{STORE} is missing"),
        ({"ann.py": b"#"}, {}, "ann.py does not match its hash"),
        ({"ann.py": bytes(10**6)}, {}, "ann.py is longer"),
        ({"../extra": b""}, {}, "does not list"),
        ({STORE: b"no store" * 999}, {"listed": True}, "the store of ladder.yaml"),
        ({"ann.py/x": b""}, {"listed": True}, "name cannot be used"),
        ({"x" * 300: b""}, {"listed": True}, "name cannot be used"),
        *(({name: b""}, {"listed": True}, "unsafe name") for name in ("../x", "a/../../x", "..\\x", "a//b")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_edited_backup(refusal, changes, keys, reason):
    assert reason in refusal(edited(changes, **keys))


def test_an_absolute_name(refusal, tmp_path):
    assert "unsafe name" in refusal(edited({str(tmp_path / "x"): b""}, listed=True))


def test_a_store_from_a_newer_release(refusal):
    store = from_sample(STORE)
    newer = store[:60] + (99).to_bytes(4) + store[64:]
    assert f"{STORE} was written by a newer" in refusal(edited({STORE: newer}, listed=True), code=1)


def test_a_backup_larger_than_the_disk(refusal):
    assert "MiB free" in refusal(edited(files={"ladder.yaml": {"size": 2**60, "sha256": ""}}), code=1)


@pytest.mark.parametrize("content", [b"", b"bots: [random]"])
def test_a_file_that_is_no_archive(refusal, content):
    assert "is not a backup" in refusal(content)


def test_a_link(refusal):
    packed, manifest, link = io.BytesIO(), tarfile.TarInfo(NAME), tarfile.TarInfo("ann.py")
    manifest.size, link.type, link.linkname = len(from_sample(NAME)), tarfile.SYMTYPE, "../bad"
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.addfile(manifest, io.BytesIO(from_sample(NAME)))
        tar.addfile(link)
    assert "is not a backup" in refusal(packed.getvalue())


@pytest.mark.parametrize("name", ["b.zip", "b.tar", "b.tgz", "b.tar.bz2", "b.tar.xz"])
def test_a_backup_that_is_cut_short_or_has_wrong_bytes(organiser, refusal, name):
    organiser("restore", SAMPLE)
    organiser("backup", name)
    whole = Path(name).read_bytes()
    half = len(whole) // 2
    for content in (whole[:half], whole[:-3], whole[:half] + b"wrong" * 8 + whole[half + 40 :]):
        assert "is damaged or cut short" in refusal(content)


@pytest.mark.parametrize("name", ["ladder.yaml", ".arena", "ann.py"])
def test_nothing_is_overwritten(organiser, refusal, name):
    (organiser.folder / "empty" / name).write_text("mine")
    assert f"already has {name}" in refusal(SAMPLE.read_bytes())
    assert Path(name).read_text() == "mine"
