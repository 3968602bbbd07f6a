"""Requirements that are too large are refused before they are fetched, or else before they are unpacked."""

import os
import re
import zipfile
from uuid import uuid4

import pytest

from arena.config.settings import ContainerOptions, Limits
from arena.sandbox import wheels
from arena.sandbox.blame import BuildFailed
from arena.sandbox.disk import cache_folder
from tests.sandbox.servers import MeteredIndex, as_pips_own, serving
from tests.sandbox.test_requirements import needing, publish

MIB = 2**20


@pytest.fixture
def index(tmp_path, monkeypatch):
    with as_pips_own(MeteredIndex(tmp_path / "index"), monkeypatch) as index:
        yield index


def publish_large(index, name, mebibytes, needs=None, **options):
    """`publish` writes the source twice."""
    source = "#" * (mebibytes * MIB // 2)
    publish(index.folder, name, 1, f"Requires-Dist: {needs}" if needs else "", source, **options)


def refusal(launchers, wanted, mebibytes):
    with pytest.raises(BuildFailed) as failed:
        launchers.freeze(needing(wanted), ContainerOptions(), mebibytes * MIB)
    return str(failed.value)


@pytest.mark.parametrize("sizes", ["page", "header"])
def test_the_announced_sizes_are_added_up_before_any_wheel_is_fetched(launchers, index, sizes):
    index.sizes, index.metadata = sizes, True
    publish_large(index, "odds", 2, needs="sums")
    publish_large(index, "sums", 3)

    assert refusal(launchers, "odds", 4) == (
        "requirements.txt: its packages are over the limit of 4MiB to download. "
        "The largest so far: sums 1 (3.0 MiB), odds 1 (2.0 MiB)."
    )
    assert index.served == 0


@pytest.mark.parametrize(("sizes", "in_buffers"), [("page", 0), ("header", MIB)])
def test_wheels_with_no_metadata_apart_are_fetched_only_up_to_the_limit(launchers, index, sizes, in_buffers):
    index.sizes = sizes
    publish_large(index, "jax", 2, needs="nvidia-cublas")
    publish_large(index, "nvidia_cublas", 3)

    assert "nvidia_cublas 1 (3.0 MiB), jax 1 (2.0 MiB). A bot has no GPU" in refusal(launchers, "jax", 4)
    assert 0 <= index.served - next(index.folder.glob("jax-*")).stat().st_size <= in_buffers


def test_a_torch_that_needs_cuda_is_refused_before_any_of_that_is_asked_for(launchers, index):
    index.metadata = True
    publish(index.folder, "sb3_contrib", 1, "Requires-Dist: torch")
    publish(index.folder, "torch", 2, "Requires-Dist: nvidia-cudnn\nRequires-Dist: cuda-toolkit")

    assert refusal(launchers, "sb3-contrib", 4) == (
        "requirements.txt: torch 2, which sb3-contrib needs, is too large with its CUDA packages "
        "(cuda-toolkit, nvidia-cudnn). A bot has no GPU, so it cannot use CUDA. Export your model to ONNX "
        "and list `onnxruntime` instead, or ask the organiser for a `package_index` with torch's "
        "`+cpu` wheels."
    )
    assert (index.served, "nvidia-cudnn" in index.asked) == (0, False)

    publish(index.folder, "torch", 3, 'Requires-Dist: nvidia-cudnn; extra == "gpu"')
    assert launchers.freeze(needing("sb3-contrib"), ContainerOptions()).pins() == "sb3-contrib==1\ntorch==3"


@pytest.mark.parametrize(("sizes", "metadata"), [(None, False), ("lie", True)])
def test_the_bytes_that_arrive_are_counted_too(launchers, index, sizes, metadata):
    index.sizes, index.metadata = sizes, metadata
    publish_large(index, "odds", 32)

    assert "over the limit of 1MiB to download" in refusal(launchers, "odds", 1)
    assert MIB < index.served < 12 * MIB  # the kernel's buffers hold a few


def test_wheels_in_pips_cache_count_as_well(launchers, index, monkeypatch):
    monkeypatch.setenv("PIP_TRUSTED_HOST", "127.0.0.1")  # or pip caches only what comes over TLS
    index.sizes, index.metadata = None, True
    publish_large(index, "odds", 2)
    assert launchers.freeze(needing("odds"), ContainerOptions(), 3 * MIB).pins() == "odds==1"
    index.served = 0

    assert "over the limit of 1MiB" in refusal(launchers, "odds", 1)
    assert index.served == 0


def test_wheels_in_a_folder_count_as_well(launchers, index, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index.folder))
    publish_large(index, "odds", 2)

    assert "odds 1 (2.0 MiB)" in refusal(launchers, "odds", 1)


@pytest.mark.parametrize(("needs", "named"), [(None, r"odds 1 \(5.0 MiB\)\."), ("sums", r"odds .*, sums ")])
def test_wheels_that_would_unpack_past_the_limit_are_not_unpacked(index, monkeypatch, tmp_path, needs, named):
    monkeypatch.setattr(wheels, "MAX_BYTES", 4 * MIB)
    monkeypatch.setenv("PIP_LOG", str(tmp_path / "pip.log"))
    index.metadata = bool(needs)
    publish_large(index, "odds", 3 if needs else 5, needs, packing=zipfile.ZIP_DEFLATED)
    publish_large(index, "sums", 2, packing=zipfile.ZIP_DEFLATED)

    with pytest.raises(
        BuildFailed, match=f"limit of 4MiB once they are unpacked. The largest so far: {named}"
    ):
        wheels.libraries(["odds==1"], None, None, pinned=True)
    assert "Installing collected packages" not in (tmp_path / "pip.log").read_text()


@pytest.mark.parametrize("as_pypi", [False, True])
def test_a_url_that_a_wheel_names_is_not_fetched(launchers, index, tmp_path, monkeypatch, as_pypi):
    if as_pypi:  # pip itself refuses such a wheel from there, which must not pass for an outage
        (tmp_path / "sitecustomize.py").write_text(
            "from pip._internal.models.index import PyPI\nPyPI.file_storage_domain = '127.0.0.1'"
        )
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with serving(MeteredIndex(tmp_path / "elsewhere")) as other:
        publish(other.folder, "sums", 1)
        url = other.url.replace("simple", "files/sums-1-py3-none-any.whl")
        publish(index.folder, "odds", 1, needs=f"Requires-Dist: sums @ {url}")

        named = "(a package|sums)" if as_pypi else "sums"  # An older pip makes its own check after ours.
        assert re.search(f"asks for {named} by a URL", refusal(launchers, "odds", 1))
        assert other.asked == []
        if not as_pypi:  # A bot that release 0.1.0 accepted still plays.
            assert list(wheels.libraries(["odds==1"], None, None, pinned=True).glob("sums*"))


def test_the_oldest_downloads_leave_the_cache(launchers, index, monkeypatch):
    monkeypatch.setattr(wheels, "MAX_CACHED_DOWNLOADS", 3 * MIB // 2)
    old, new = (cache_folder() / "downloads" / name for name in ("old", "new"))
    old.parent.mkdir(parents=True)
    for age, file in enumerate((new, old)):
        file.write_bytes(bytes(MIB))
        os.utime(file, (100 - age, 100 - age))
    publish(index.folder, "odds", 1)
    launchers.freeze(needing("odds"), ContainerOptions())
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.docker
@pytest.mark.slow
def test_the_size_of_a_bots_requirements_is_known_once_its_image_is_built(launchers, index):
    options = ContainerOptions(
        package_index=index.url.replace("//", f"//{uuid4()}@")
    )  # so that the image is new
    index.metadata = True
    publish_large(index, "odds", 1, packing=zipfile.ZIP_DEFLATED)
    bot = launchers.freeze(needing("odds"), options)
    assert launchers.requirements_size(bot, options) == launchers.requirements_size(needing(""), options) == 0

    launchers.get(bot, "docker", Limits(), options)
    assert MIB < launchers.requirements_size(bot, options) < MIB + 4096
