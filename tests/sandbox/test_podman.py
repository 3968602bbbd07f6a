"""Docker is made to answer as rootless Podman 5.4 was seen to. `make platforms` tries the real one."""

import uuid
from types import SimpleNamespace

import pytest
from docker import APIClient
from docker.errors import APIError

from arena.config.settings import ContainerOptions, Limits
from arena.errors import MachineError
from arena.sandbox import cleaning
from arena.sandbox.blame import Reason
from arena.sandbox.docker.daemon import describe_daemon
from arena.sandbox.docker.logs import LogReader
from arena.sandbox.doctor import read_back
from arena.sandbox.process.output import DROPPED
from tests.sandbox.starting import started
from tests.sandbox.test_both_kinds import OBEDIENT, tell


def podmans_info():
    return {"ID": str(uuid.uuid4()), "BuildahVersion": "1.39.3", "CpuCfsQuota": False, "MemoryLimit": True}


def report_state(monkeypatch, change):
    def inspect(api, container, inspect=APIClient.inspect_container):
        facts = inspect(api, container)
        return facts | {"State": facts["State"] | change(facts["State"])}

    monkeypatch.setattr(APIClient, "inspect_container", inspect)


def test_podman_is_the_same_daemon_at_each_call_and_is_not_said_to_ignore_cpu_time():
    first, second = (describe_daemon(SimpleNamespace(info=podmans_info)) for _ in range(2))
    assert first == second
    assert (first.podman, first.ignored_limits) == (True, [])


@pytest.mark.docker
def test_a_kill_for_memory_is_the_bots_though_it_is_reported_late_and_as_stopped(launchers, monkeypatch):
    late = [{"Running": True, "Status": "running"}] * 5
    with started(launchers, OBEDIENT, "docker", Limits(memory=2**25)) as (sandbox, line):
        report_state(
            monkeypatch, lambda state: {} if state["Running"] else (late or [{"Status": "stopped"}]).pop()
        )
        tell(line, "x = b'x' * 2**27; time.sleep(600)")
        assert sandbox.exit_cause(wait=2).reason is Reason.OUT_OF_MEMORY


@pytest.mark.docker
def test_a_command_that_catatonit_cannot_start_is_explained(launchers):
    said = "ERROR (catatonit:2): failed to exec pid1: No such file or directory"
    with started(launchers, OBEDIENT, "docker") as (sandbox, line):
        tell(line, f"sys.exit({said!r})")
        assert "could not be started (No such file or directory)" in sandbox.exit_cause(wait=60).text
    assert said in sandbox.output()


@pytest.mark.docker
def test_doctor_sees_a_writable_folder_that_the_runtime_adds(launchers, monkeypatch):
    def host_config(api, create=APIClient.create_host_config, **options):
        return create(api, **options | {"tmpfs": {"/scratch": "mode=1777"} | options["tmpfs"]})

    monkeypatch.setattr(APIClient, "create_host_config", host_config)
    assert read_back(launchers, Limits(), ContainerOptions())["writable"]


@pytest.mark.docker
def test_podman_is_asked_for_a_read_only_var_tmp_and_not_to_wait_for_a_bot_to_stop(launchers, monkeypatch):
    asked = {}

    def refuse(*_, **options):
        asked.update(options)
        raise InterruptedError

    launcher = launchers.get(OBEDIENT, "docker", Limits(), ContainerOptions())
    launchers.backend().daemon = describe_daemon(SimpleNamespace(info=podmans_info))
    monkeypatch.setattr(APIClient, "create_container", refuse)
    with pytest.raises(MachineError):
        launcher.start(launchers.folder / "referee.sock")
    assert asked["host_config"]["Tmpfs"]["/var/tmp"].startswith("ro,")
    assert asked["stop_timeout"] == 0


def test_no_line_is_repeated_or_silently_lost_where_stamps_are_whole_seconds():
    log = [b"2026-01-01T10:00:00Z one\n"]
    reader = LogReader(SimpleNamespace(logs=lambda *_, **__: log), "abc")
    assert reader.read() == "one\n"
    log += [b"2026-01-01T10:00:00Z one\n", b"2026-01-01T10:00:01Z two\n"]
    assert reader.read() == "one\ntwo\n"
    assert reader.read() == ""
    log[:] = [b"2026-01-01T10:00:09Z nine\n"]
    assert reader.read() == DROPPED + "nine\n"


@pytest.mark.parametrize(("failures", "printed"), [(2, "one\n"), (3, DROPPED)])
def test_a_log_that_cannot_be_read_while_the_bot_writes_is_no_outage(failures, printed):
    statuses = [500] * failures

    def logs(*_, **__):
        if statuses:
            raise APIError("failed to obtain logs", SimpleNamespace(status_code=statuses.pop()))
        return [b"2026-01-01T10:00:00Z one\n"]

    reader = LogReader(SimpleNamespace(logs=logs), "abc")
    assert reader.read() == printed
    statuses.append(404)
    with pytest.raises(APIError):
        reader.read()


@pytest.mark.docker
def test_a_log_that_podman_has_just_emptied_is_read_again_when_the_bot_has_ended(launchers, monkeypatch):
    def read(reader):
        return "" if reader._api.inspect_container(reader._container)["State"]["Running"] else "the rest"

    with started(launchers, OBEDIENT, "docker") as (sandbox, _):
        monkeypatch.setattr(LogReader, "read", read)
        sandbox._podman = True
        sandbox.stop()
        assert sandbox.output() == "the rest"


def test_clean_finds_our_images_under_podmans_prefixes():
    tags = {
        "a": "docker.io/library/uno-arena:bot-1",
        "b": "localhost/uno-arena:sdk-1",
        "c": "ann/uno-arena:mine",
    }

    def images(*repository, **_):
        return [{"Id": image, "RepoTags": [tag]} for image, tag in tags.items()] if repository else []

    def remove_image(name):
        del tags[next(image for image, tag in tags.items() if tag.endswith(name))]

    api = SimpleNamespace(
        images=images,
        remove_image=remove_image,
        containers=lambda **_: [],
        volumes=lambda _: {"Volumes": None},
        inspect_image=lambda image: {"RootFS": {"Layers": [image]}},
    )
    cleaning.clean_docker(api)
    assert list(tags) == ["c"]
