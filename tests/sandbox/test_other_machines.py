"""Daemons that are smaller, larger or further away than this machine's, and registries that refuse."""

import json
import os
import uuid

import pytest
from docker import APIClient
from docker.types import Mount

from arena.bots.sources import find_bot, load_package
from arena.config.settings import ContainerOptions, Limits, Settings
from arena.errors import MachineError
from arena.execution.block import Block, BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.job import Job
from arena.execution.pool import open_pool
from arena.execution.pool.inline import InlinePool
from arena.execution.worker.worker import Worker
from arena.sandbox.docker.daemon import connect
from arena.sandbox.images import builder, contents, host_python
from tests.bots.packing import tar_of
from tests.sandbox.servers import Registry, serving
from tests.sandbox.starting import last_words, script, started

RANDOM = load_package(find_bot("random").path)


def block_of(sandbox="docker", **limits):
    return Block((RANDOM, RANDOM), Settings(limits=Limits(**limits)), sandbox, "seed", "", range(1))


def report(monkeypatch, **facts):
    monkeypatch.setattr(APIClient, "info", lambda api, info=APIClient.info: info(api) | facts)


@pytest.mark.docker
@pytest.mark.parametrize(
    ("asked", "sandbox", "workers"), [(None, "docker", 3), (None, "process", 10), (5, "docker", 5)]
)
def test_the_default_is_a_worker_for_each_of_dockers_cores(monkeypatch, asked, sandbox, workers):
    sizes = []
    report(monkeypatch, NCPU=3)
    monkeypatch.setattr("arena.execution.pool.usable_cores", lambda: 10)
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda size: sizes.append(size) or InlinePool(None))
    with open_pool(asked, None, print) as pool:
        Dispatcher(pool, print).add(Job(block_of(sandbox), "ab"))
    assert sizes[-1] == workers


@pytest.mark.docker
def test_bots_on_a_small_machine_of_many_cores_can_start_and_are_not_all_kept_warm(
    runs, tmp_path, monkeypatch
):
    """gRPC counts the cores in a file, which is replaced here."""

    def host_config(api, create=APIClient.create_host_config, **options):
        online = Mount("/sys/devices/system/cpu/online", str(tmp_path / "online"), "bind", read_only=True)
        return create(api, **options | {"mounts": [*options["mounts"], online]})

    (tmp_path / "online").write_text("0-15\n")
    monkeypatch.setattr(APIClient, "create_host_config", host_config)
    report(monkeypatch, NCPU=16, MemTotal=2**20)
    with Worker() as worker:
        result = worker.play(block_of(processes=16))
        assert [game.faults for game in result.records] == [()]
        unbuildable = Block(
            (script("", **{"bot.yaml": "command: absent"}),) * 2, Settings(), "docker", "", "", range(1)
        )
        assert result.warm
        assert not worker.play(unbuildable).warm


@pytest.mark.parametrize(("cores", "survives"), [(4, False), (16, True)])
def test_a_process_has_room_for_grpcs_threads_on_a_machine_of_many_cores(
    launchers, monkeypatch, cores, survives
):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    bot = script("""
        import threading
        for _ in range(15):
            threading.Thread(target=time.sleep, args=[0.3]).start()
    """)
    with started(launchers, bot, "process", Limits(processes=4)) as (sandbox, _):
        assert (sandbox.exit_cause(wait=60).text == "exited with code 0") == survives


@pytest.fixture
def official(monkeypatch, tmp_path):
    """The official base is in a registry that refuses all pulls, and the assembled one is a single file."""
    unique = f"arena-test-{uuid.uuid4().hex}"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(builder, "REPOSITORY", unique)
    monkeypatch.setattr(host_python, "assemble", lambda layer: layer.add_files({unique: b""}, "/etc"))
    with serving(Registry(429)) as registry, connect() as api:
        monkeypatch.setattr(
            contents, "OFFICIAL_BASE", name := f"127.0.0.1:{registry.server_port}/python:slim"
        )
        yield name
        for image in {*api.images(unique, quiet=True), *api.images(name, quiet=True)}:
            api.remove_image(image)


@pytest.mark.docker
def test_a_refused_pull_is_named_once_and_the_official_base_is_used_when_it_arrives(official, launchers):
    images, options = launchers.backend().images, ContainerOptions()
    assembled = images.base(options)
    notice = launchers.take_notice()
    assert f"{official} is not here: its pull failed (" in notice
    assert f"docker pull {official}" in notice
    assert (images.base(options), launchers.take_notice()) == (assembled, "")
    assert images.why_assembled(options) == notice

    with connect() as api:
        api.import_image_from_data(tar_of({"name": official.encode()}), *official.rsplit(":", 1))
    assert images.base(options) != assembled
    assert not images.why_assembled(options)


@pytest.mark.docker
def test_where_no_base_can_be_assembled_a_broken_credential_helper_is_named(
    official, launchers, tmp_path, monkeypatch
):
    (tmp_path / "config.json").write_text(json.dumps({"credsStore": "absent"}))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setattr(host_python, "can_assemble", lambda: False)
    with pytest.raises(MachineError, match=f"{official} .* cannot be pulled: .*docker-credential-absent"):
        launchers.backend().images.base(ContainerOptions())


def test_a_workers_notice_reaches_the_user():
    notices = []
    dispatcher = Dispatcher(
        InlinePool(lambda _: BlockResult([], 0.0, ("", ""), notice="No pull.")), notices.append
    )
    dispatcher.add(Job(block_of("process"), "ab", [range(1)]))
    dispatcher.step()
    dispatcher.step()
    assert notices == ["No pull."]


@pytest.fixture
def fake_ssh(tmp_path, monkeypatch):
    """Installs a shell script as `ssh`. It can find the programs that were on the PATH."""
    path = os.environ["PATH"]

    def install(body):
        (tmp_path / "ssh").write_text(f"#!/bin/sh\nPATH='{path}'\n{body}\n")
        (tmp_path / "ssh").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DOCKER_HOST", "ssh://ann@127.0.0.1:2222")
    return install


@pytest.mark.docker
def test_a_bot_runs_on_a_daemon_that_is_reached_over_ssh(launchers, request, tmp_path):
    host = os.environ.get("DOCKER_HOST", "")
    launchers.get(bot := script("print('far away')"), "docker", Limits(), ContainerOptions())
    launchers.close()
    request.getfixturevalue("fake_ssh")(
        f'echo "$@" > {tmp_path}/asked; shift 6; DOCKER_HOST={host} exec "$@"'
    )
    assert last_words(launchers, bot, "docker") == "far away\n"
    assert (tmp_path / "asked").read_text().endswith("-p2222 -lann -- 127.0.0.1 docker system dial-stdio\n")
    launchers.close()


def test_what_ssh_says_is_passed_on_and_a_missing_ssh_is_named(fake_ssh):
    with pytest.raises(MachineError, match="needs `ssh`"):
        connect()
    fake_ssh("echo 'Permission denied (publickey).' >&2; exit 255")
    with pytest.raises(
        MachineError, match=r"at ssh://ann@127.0.0.1:2222: Permission denied \(publickey\)\.$"
    ):
        connect()
