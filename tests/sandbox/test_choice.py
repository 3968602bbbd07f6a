import pytest
from docker import APIClient

from arena.bots.sources import find_bot, load_package
from arena.errors import MachineError
from arena.sandbox.choice import choose_sandbox
from tests.sandbox.starting import script

EXAMPLES = {"random": load_package(find_bot("random").path)}
STRANGERS = {**EXAMPLES, "tactician": script("")}


def choose(asked, bots):
    notices = []
    return choose_sandbox(asked, bots, notices.append), " ".join(notices)


@pytest.mark.docker
def test_auto_takes_docker_when_it_answers():
    assert choose("auto", STRANGERS) == ("docker", "")


@pytest.mark.docker
def test_a_daemon_that_ignores_limits_is_announced(monkeypatch):
    monkeypatch.setattr(APIClient, "info", lambda _: {"MemoryLimit": False, "PidsLimit": False})
    assert "cannot limit a bot's memory or processes" in choose("auto", STRANGERS)[1]


def test_without_docker_the_examples_run_as_processes_with_a_notice(no_docker):
    kind, notice = choose("auto", EXAMPLES)
    assert kind == "process"
    assert "outside containers" in notice


@pytest.mark.parametrize(("asked", "bots"), [("auto", STRANGERS), ("docker", EXAMPLES)])
def test_without_docker_nothing_else_falls_back_to_the_host(no_docker, asked, bots):
    with pytest.raises(MachineError, match=r"Docker does not answer.*choose the process sandbox"):
        choose(asked, bots)


def test_a_process_says_that_it_is_no_boundary():
    kind, notice = choose("process", STRANGERS)
    assert kind == "process"
    assert "does not protect your machine" in notice
