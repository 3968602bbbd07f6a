import json
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arena.cli.app import app
from arena.sandbox import run
from arena.sandbox.docker.daemon import connect
from arena.sandbox.docker.restrictions import ContainerSpec, create_container
from arena.sandbox.images import builder
from arena.sandbox.launchers import Launchers
from tests.bots.packing import tar_of
from tests.sandbox.traces import eventually, in_docker, is_running

DOOMED = """
import sys
from arena.sandbox.launchers import Launchers
from tests.sandbox.starting import script, started
launchers = Launchers()
family = script("(child := os.fork()) and line.sendall(b'%d %d' % (os.getpid(), child)); time.sleep(600)")
with started(launchers, family, sys.argv[1]) as (bot, line):
    processes = line.recv(100).decode()
    bot.pause()
    print(processes, flush=True)
    input()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_after_kill_9_a_runs_bots_and_files_go_by_themselves(kind, runs):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    with subprocess.Popen([sys.executable, "-c", DOOMED, kind], **pipes) as owner:
        processes = owner.stdout.readline().decode().split()

        def bots():
            return in_docker(runs) if kind == "docker" else list(filter(is_running, processes))

        assert bots()
        owner.kill()
    eventually(lambda: not bots() and not list(runs.iterdir()))


class Elsewhere:
    """Images and containers under names of their own, so that cleaning them spares all real ones."""

    def __init__(self, api):
        self.api = api

    def image(self, tag, repository=None):
        content = tar_of({"name": f"{run.LABEL} {tag}".encode()})
        self.api.import_image_from_data(content, repository or builder.REPOSITORY, tag)
        return f"{repository or builder.REPOSITORY}:{tag}"

    def container(self, image, folder, host=None):
        labels = {run.LABEL: "", run.HOST_LABEL: host or run.this_host(), run.RUN_LABEL: str(folder)}
        return create_container(self.api, ContainerSpec(image, ["/name"]), labels)

    def containers(self):
        return {each["Id"] for each in self.api.containers(all=True, filters={"label": run.LABEL})}

    def images(self):
        return {tag for image in self.api.images(f"{builder.REPOSITORY}*") for tag in image["RepoTags"]}


@pytest.fixture
def elsewhere(monkeypatch, tmp_path, runs):
    name = f"arena-test-{uuid.uuid4().hex}"
    for module, constant in ((run, "LABEL"), (builder, "REPOSITORY")):
        monkeypatch.setattr(module, constant, name)
    monkeypatch.setattr(run, "HOST_LABEL", f"{name}.host")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with connect() as api:
        yield (made := Elsewhere(api))
        for container in made.containers():
            api.remove_container(container)
        for image in made.images():
            api.remove_image(image)


def clean(*options):
    done = CliRunner().invoke(app, ["clean", *options], catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


@pytest.mark.docker
def test_a_new_run_sweeps_up_after_dead_runs_only(elsewhere, launchers, runs):
    image = elsewhere.image("bot")
    elsewhere.container(image, runs / "dead")
    spared = {elsewhere.container(image, launchers.folder), elsewhere.container(image, runs / "x", "far")}
    with Launchers() as newcomer:
        newcomer.backend()
    assert elsewhere.containers() == spared


@pytest.mark.docker
def test_clean_removes_all_of_ours_that_no_living_run_uses(elsewhere, launchers, runs):
    used, users_own = elsewhere.image("used"), elsewhere.image("mine", f"{builder.REPOSITORY}-fork")
    living = elsewhere.container(used, launchers.folder)
    elsewhere.container(elsewhere.image("old"), runs / "dead")
    elsewhere.api.tag(users_own, builder.REPOSITORY, "base")

    assert json.loads(clean("--json")) == {"containers": 1, "images": 2, "containers_kept": 1}
    assert (elsewhere.containers(), elsewhere.images()) == ({living}, {used, users_own})

    launchers.close()
    assert clean() == "Removed 1 container and 1 image.\n"
    assert (elsewhere.containers(), elsewhere.images()) == (set(), {users_own})


def test_clean_keeps_cached_packages_while_a_run_may_import_them(no_docker, launchers, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (cached := tmp_path / "uno-arena/libraries").mkdir(parents=True)
    folder = launchers.folder
    clean()
    assert cached.exists()
    assert folder.exists()
    launchers.close()
    clean()
    assert not cached.exists()
