"""pip is pointed at a folder of wheels that the tests write, so they need no package index."""

import zipfile

import pytest

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, Limits
from arena.errors import InputError
from arena.sandbox import wheels
from tests.bots.packing import tar_of
from tests.sandbox.starting import last_words, script


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


def publish(index, name, version, needs="", source="", packing=zipfile.ZIP_STORED):
    facts = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(index / f"{name}-{version}-py3-none-any.whl", "w", packing) as wheel:
        wheel.writestr(f"{name}.py", f"{source}\nVERSION = {version}")
        wheel.writestr(f"{name}.pth", source)
        wheel.writestr(
            f"{facts}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}"
        )
        wheel.writestr(f"{facts}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{facts}/RECORD", "")


def needing(requirements, source=""):
    return script(source, **{"requirements.txt": requirements})


def test_a_bot_keeps_the_versions_of_the_day_it_was_frozen(launchers, kind, index):
    publish(index, "odds", 1, needs="Requires-Dist: sums")
    publish(index, "sums", 1)
    bot = needing(
        'odds\nabsent; sys_platform == "win32"', "import odds, sums; print(odds.VERSION, sums.VERSION)"
    )
    frozen = launchers.freeze(bot, ContainerOptions())
    publish(index, "sums", 2)
    assert (frozen.digest, frozen.pins()) == (bot.digest, "odds==1\nsums==1")
    assert last_words(launchers, frozen, kind) == "1 1\n"


def test_what_a_wheel_asks_for_follows_the_images_python_and_processor(index):
    conditions = {
        "newer": 'python_version == "3.99"',
        "arm": 'platform_machine == "aarch64"',
        "older": 'python_full_version < "3.99"',
        "intel": 'platform_machine == "x86_64"',
    }
    publish(
        index, "odds", 1, needs="".join(f"Requires-Dist: {name}; {on}\n" for name, on in conditions.items())
    )
    for name in conditions:
        publish(index, name, 1)
    assert wheels.resolve(["odds"], wheels.Target("3.99", "aarch64"), None) == [
        "arm==1",
        "newer==1",
        "odds==1",
    ]


def test_a_process_on_another_system_gets_the_pinned_versions_of_what_it_needs_there(
    launchers, index, monkeypatch
):
    monkeypatch.setattr("arena.sandbox.launchers._ON_LINUX", False)
    publish(index, "odds", 1)
    publish(index, "odds", 2)
    bot = Package.of(needing("odds", "import odds; print(odds.VERSION)").files(), "linux-only==1\nodds==1")
    assert last_words(launchers, bot, "process") == "1\n"


@pytest.mark.parametrize(
    ("name", "on_linux"), [("AMD64", "x86_64"), ("ARM64", "aarch64"), ("arm64", "aarch64")]
)
def test_a_processor_gets_its_linux_name(name, on_linux):
    assert wheels.linux_machine(name) == on_linux


@pytest.mark.parametrize("wanted", ["risky", "carrier"])
def test_source_is_never_built_even_if_a_wheel_asks_for_it(launchers, index, wanted):
    source = {
        "risky-1/pyproject.toml": b'[build-system]\nrequires = []\nbuild-backend="own"\nbackend-path=["."]',
        "risky-1/own.py": f"open({str(index / 'ran')!r}, 'w')".encode(),
    }
    (archive := index / "risky-1.tar.gz").write_bytes(tar_of(source, "gz"))
    publish(index, "carrier", 1, needs=f"Requires-Dist: risky @ {archive.as_uri()}")
    with pytest.raises(InputError, match=r"requirements\.txt: .*Only packages that have a wheel"):
        launchers.freeze(needing(wanted), ContainerOptions())
    assert not (index / "ran").exists()


@pytest.mark.docker
def test_building_an_image_runs_nothing_of_a_wheels_on_the_host(launchers, index):
    publish(index, "eager", 1, source=f"import os; os.mkdir({str(index / 'ran')!r})")
    launchers.get(needing("eager"), "docker", Limits(), ContainerOptions())
    assert not (index / "ran").exists()
