import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from docker import APIClient

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, Limits
from arena.errors import InputError, MachineError
from arena.sandbox.docker import backend
from arena.sandbox.docker.backend import FORCE_RELAY
from arena.sandbox.docker.daemon import connect
from arena.sandbox.doctor import read_back
from arena.sandbox.images.builder import ImageBuilder
from arena.sandbox.launchers import Launchers
from arena.sandbox.sockets import listening
from tests.bots.packing import tar_of
from tests.sandbox.starting import DIAL, last_words, script, started
from tests.sandbox.traces import in_docker

pytestmark = pytest.mark.docker

WAITING = script("line.recv(1)")
FROM_BASE = "ARG ARENA_BASE\nFROM $ARENA_BASE\n"


@pytest.fixture
def api():
    with connect() as api:
        yield api


@pytest.fixture
def novel(tmp_path, api):
    """A bot whose image no other test has, and which goes afterwards."""
    package = script("line.recv(1)", unique=str(tmp_path))
    yield package
    with Launchers() as launchers, started(launchers, package, "docker"):
        image = in_docker(launchers.folder)[0]["ImageID"]
    api.remove_image(image)


def test_the_kernel_holds_a_container_to_every_restriction(launchers):
    limits = Limits(memory=100 * 2**20, cpus=0.5, processes=20)
    assert read_back(launchers, limits, ContainerOptions(runtime="runc")) | {"accounts": True} == {
        "network": False,
        "writable": False,
        "scratch": 64 * 2**20,
        "user": 65534,
        "capabilities": 0,
        "no_new_privileges": True,
        "seccomp": True,
        "memory": 100 * 2**20,
        "swap": False,
        "cpus": 0.5,
        "period": 20_000,  # A bot that has used its quota is frozen for a fifth of a move at most.
        "processes": 20,
        "accounts": True,
    }


def test_the_users_proxy_password_stays_out(launchers, tmp_path, monkeypatch):
    proxies = {"proxies": {"default": {"httpProxy": "http://ann:password@proxy.invalid"}}}
    (tmp_path / "config.json").write_text(json.dumps(proxies))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    printed = last_words(launchers, script("print(os.environ)"), "docker")
    assert "ARENA_REFEREE" in printed
    assert "password" not in printed


def test_the_ladders_runtime_is_used_or_named_as_missing(launchers, runs, api):
    other = next((name for name in api.info()["Runtimes"] if name == "io.containerd.runc.v2"), "runc")
    with started(launchers, WAITING, "docker", runtime=other):
        assert api.inspect_container(in_docker(runs)[0])["HostConfig"]["Runtime"] == other
    with pytest.raises(MachineError, match=r'no runtime "absent", only .*runc'):
        launchers.get(WAITING, "docker", Limits(), ContainerOptions(runtime="absent"))


def test_an_image_is_built_once_however_many_want_it(novel, runs, monkeypatch):
    built, add = [], ImageBuilder.add
    monkeypatch.setattr(ImageBuilder, "add", lambda *given: built.append(add(*given)))

    def build(_):
        with Launchers() as launchers:
            launchers.get(novel, "docker", Limits(), ContainerOptions())

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(build, range(4)))
    assert len(built) == 1


def test_an_image_that_was_pruned_during_a_run_is_built_again(novel, launchers, runs, api):
    with started(launchers, novel, "docker"):
        image = in_docker(runs)[0]["ImageID"]
    api.remove_image(image)
    with started(launchers, novel, "docker") as (sandbox, _):
        assert sandbox.exit_cause() is None


def test_an_image_store_that_loads_no_partial_image_gets_a_commit(novel, launchers, monkeypatch):
    store = {"DriverStatus": [["driver-type", "io.containerd.snapshotter.v1"]]}
    monkeypatch.setattr(APIClient, "info", lambda api, info=APIClient.info: info(api) | store)
    monkeypatch.setattr(APIClient, "load_image", None)
    with started(launchers, novel, "docker") as (sandbox, _):
        assert sandbox.exit_cause() is None


def test_a_command_whose_interpreter_is_missing_is_explained(launchers):
    package = Package.of({"run": b"#!/usr/bin/ruby\n", "bot.yaml": b"command: run"})
    with listening(launchers.folder) as (_, path):
        sandbox = launchers.get(package, "docker", Limits(), ContainerOptions()).start(path)
        assert "a static binary" in sandbox.exit_cause(wait=60).text


@pytest.mark.parametrize(
    ("change", "words"), [("VOLUME /data", "has a VOLUME"), ("ENV A=b", "needs `python`")]
)
def test_an_unfit_base_image_is_explained(launchers, api, change, words):
    name = f"arena-test-{uuid.uuid4().hex}"
    api.import_image_from_data(tar_of({name: b""}), name, changes=[change])
    try:
        with pytest.raises(MachineError, match=words):
            launchers.get(WAITING, "docker", Limits(), ContainerOptions(base_image=name))
    finally:
        api.remove_image(name)


def test_a_dockerfile_gets_the_sdk_and_cannot_make_its_bot_root(launchers):
    files = {
        "Dockerfile": FROM_BASE + 'COPY main.py /\nUSER root\nCMD ["python", "/main.py"]\n',
        "main.py": DIAL + "import arena_sdk; print(os.getuid(), os.access('/', os.W_OK))",
    }
    package = Package.of({name: text.encode() for name, text in files.items()})
    assert last_words(launchers, package, "docker", allow_dockerfiles=True) == "65534 False\n"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("VOLUME /data", "has a VOLUME"),
        ("COPY absent /", "the build failed"),
        ("FORM x", "unknown instruction"),
    ],
)
def test_a_bad_dockerfile_is_the_bots_fault(launchers, lines, words):
    package = Package.of({"Dockerfile": (FROM_BASE + lines).encode()})
    with pytest.raises(InputError, match=words):
        launchers.get(package, "docker", Limits(), ContainerOptions(allow_dockerfiles=True))


def test_the_relay_carries_bytes_both_ways_and_leaves_nothing(launchers, runs, monkeypatch):
    monkeypatch.setenv(FORCE_RELAY, "1")
    echo = script("line.sendall(line.recv(2**20, socket.MSG_WAITALL)[::-1]); line.recv(1); sys.exit(4)")
    sent = bytes(range(256)) * 2**12
    with started(launchers, echo, "docker") as (sandbox, line):
        assert {mount["Type"] for each in in_docker(runs) for mount in each.get("Mounts", [])} == {"volume"}
        line.sendall(sent)
        with line.makefile("rb") as answer:
            assert answer.read(len(sent)) == sent[::-1]
        line.sendall(b".")
        assert line.recv(1) == b""
        assert sandbox.exit_cause(wait=60).text == "exited with code 4"
    assert in_docker(runs) == []


def test_the_relay_is_chosen_where_the_daemon_cannot_see_our_folders(launchers, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert not launchers.backend().needs_relay(ContainerOptions())
    monkeypatch.setattr(backend, "_bind", lambda _, bind=backend._bind: bind(tmp_path / "absent"))
    assert launchers.backend().needs_relay(ContainerOptions(), afresh=True)


@pytest.mark.slow
def test_games_through_the_relay_are_the_same_games(arena, tmp_path):
    def events(sandbox, **env):
        options = ["--games", 20, "--seed", 1, "--workers", 1, "--replays", "games.jsonl"]
        arena("match", "random", "random", "--sandbox", sandbox, *options, env=env)
        replays = (tmp_path / "games.jsonl").read_text().splitlines()
        (tmp_path / "games.jsonl").unlink()
        return [
            [(event["kind"], event.get("card")) for event in json.loads(each)["events"]] for each in replays
        ]

    relayed = events("docker", **{FORCE_RELAY: "1"})
    assert len(relayed) == 20
    assert relayed == events("process")
