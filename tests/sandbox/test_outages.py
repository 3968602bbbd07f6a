"""A build that fails is the bot's fault only if the index, the registry and the disk all work."""

import json

import pytest

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, Limits
from arena.errors import InputError
from arena.execution import setbacks
from arena.execution.pool.inline import InlinePool
from arena.execution.worker.worker import Worker
from arena.sandbox import wheels
from arena.sandbox.blame import Outage
from arena.sandbox.docker.daemon import connect
from arena.sandbox.images import dockerfile_failures
from arena.sandbox.launchers import Launchers
from tests.organiser import EAGER
from tests.sandbox.servers import Index, Registry, as_pips_own, replying, serving
from tests.sandbox.test_docker import FROM_BASE
from tests.sandbox.test_requirements import needing, publish

JSON = "application/vnd.pypi.simple.v1+json"
FAILURES = {
    "503": ("pages", replying(503)),
    "429": ("pages", replying(429)),
    "403": ("pages", replying(403)),
    "401": ("pages", replying(401)),
    "reset": ("pages", lambda request: None),
    "error page": ("pages", replying(200, b"<html>Back soon. <a href='/status'>Status</a></html>")),
    "plain text": ("pages", replying(200, b"Back soon", "text/plain")),
    "broken JSON": ("pages", replying(200, b'{"fil', JSON)),
    "missing file": ("files", replying(404)),
    "cut file": ("files", replying(200, b"PK", "application/zip", 1000)),
    "garbled file": ("files", replying(200, b"garbage", "application/zip")),
}


@pytest.fixture
def main(tmp_path, monkeypatch):
    """pip's own index."""
    with as_pips_own(Index(tmp_path / "main"), monkeypatch) as index:
        publish(index.folder, "odds", 1)
        yield index


@pytest.fixture
def extra(tmp_path):
    """The ladder's `package_index`."""
    with serving(Index(tmp_path / "extra")) as index:
        yield index


@pytest.mark.parametrize("failure", FAILURES)
def test_an_index_that_fails_is_an_outage(launchers, main, failure):
    setattr(main, *FAILURES[failure])
    with pytest.raises(Outage):
        launchers.get(needing("odds"), "process", Limits(), ContainerOptions())


def test_nothing_is_pinned_while_the_ladders_index_is_down(launchers, main, extra):
    publish(extra.folder, "odds", 2)
    options = ContainerOptions(package_index=extra.url.replace("//", "//otter:secret@"))
    extra.pages = replying(429)
    with pytest.raises(Outage, match=f"{extra.url}/odds/ gave HTTP status 429"):
        launchers.freeze(needing("odds"), options)
    extra.pages, main.pages = None, replying(429)  # as in a classroom with no internet
    assert launchers.freeze(needing("odds"), options).pins() == "odds==2"


@pytest.mark.parametrize("wanted", ["absent", "unbuilt", "odds==1\nfussy"])
def test_requirements_that_cannot_be_met_are_the_bots_fault(launchers, main, extra, wanted):
    extra.absent = 403  # as an index in a storage bucket does
    (main.folder / "unbuilt-1.tar.gz").touch()
    publish(main.folder, "fussy", 1, needs="Requires-Dist: odds>1")
    with pytest.raises(InputError, match=r"requirements\.txt: "):
        launchers.freeze(needing(wanted), ContainerOptions(package_index=extra.url))


def test_pins_that_have_left_the_index_are_not_the_bots_fault(launchers, main, kind):
    bot = Package.of(needing("gone").files(), pins="gone==1")
    with pytest.raises(Outage, match=r"fixed at a bot's submission .*gone==1"):
        launchers.get(bot, kind, Limits(), ContainerOptions())


def test_a_full_disk_is_an_outage(main, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_REPORT", "/dev/full")
    with pytest.raises(Outage, match="The disk has no room"):
        wheels.libraries(["odds"], None, None)


def build(launchers, dockerfile):
    package = Package.of({"Dockerfile": dockerfile.encode()})
    return launchers.get(package, "docker", Limits(), ContainerOptions(allow_dockerfiles=True))


@pytest.mark.docker
@pytest.mark.parametrize(("status", "error"), [(404, InputError), (429, Outage)])
@pytest.mark.slow
def test_a_dockerfile_is_blamed_only_for_an_image_that_does_not_exist(launchers, status, error):
    with serving(Registry(status)) as registry, pytest.raises(error, match="otter"):
        build(launchers, f"ARG HOST=127.0.0.1:{registry.server_port}\nFROM $HOST/otter AS first\nFROM first")


@pytest.mark.docker
@pytest.mark.slow
def test_a_step_that_fails_is_blamed_only_while_all_else_works(launchers, main, monkeypatch):
    dockerfile = FROM_BASE + "RUN echo no space left on device; exit 3"
    with pytest.raises(InputError, match="the build failed"):
        build(launchers, dockerfile)
    main.pages = replying(403)
    with pytest.raises(Outage, match="A package index is not working"):
        build(launchers, dockerfile)
    monkeypatch.setattr(dockerfile_failures, "LEAST_FREE_BYTES", 2**70)
    with pytest.raises(Outage, match="Check that its disk has"):
        build(launchers, dockerfile)


@pytest.mark.docker
@pytest.mark.slow
def test_a_dockerfile_that_was_built_before_is_not_blamed(launchers, main):
    dockerfile = FROM_BASE + f"ADD {main.url}/odds/ /odds\n"
    image = build(launchers, dockerfile)._spec.image
    with connect() as api:
        api.remove_image(image)
    main.folder.joinpath("odds-1-py3-none-any.whl").unlink()
    with Launchers() as later, pytest.raises(Outage, match="was built here before"):
        build(later, dockerfile)


@pytest.mark.slow
def test_an_outage_at_submit_or_in_a_run_is_stored_against_nobody(organiser, monkeypatch, main):
    def statuses():
        standings = json.loads(organiser("standings", "--json").stdout)
        return {
            row["bot"]: (row["status"], row["games"]) for row in standings["standings"] + standings["absent"]
        }

    for name in ("a", "needy", "c"):
        (organiser.folder / name).mkdir()
        (organiser.folder / name / "bot.py").write_text(f"# {name}\n{EAGER}")
    (organiser.folder / "needy/requirements.txt").write_text("odds")
    organiser.ladder([], games=2, limits={"move_time": "60s"})
    monkeypatch.setattr(setbacks, "TRIES", 1)
    working, main.pages = main.pages, replying(503)
    assert "Nothing was stored for needy" in organiser("submit", "a", "needy", "c", "--force", code=1).stderr
    assert statuses() == {"a": ("active", 0), "c": ("active", 0)}

    main.pages = working
    organiser("submit", "needy", "--force")
    main.pages = replying(503)
    with Worker() as worker:
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(worker.play))
        assert "needy cannot be built now" in organiser("run", code=1).stderr
        assert statuses() == {"a": ("active", 2), "needy": ("active", 0), "c": ("active", 2)}
        main.pages = working
        organiser("run")
    assert statuses() == dict.fromkeys(("a", "needy", "c"), ("active", 4))
