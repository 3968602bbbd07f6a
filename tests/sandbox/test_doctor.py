import json

import pytest

from arena.config.settings import ContainerOptions, Limits
from arena.execution.doctor import diagnose
from arena.sandbox.doctor import judge

SOUND = {
    "network": False,
    "writable": False,
    "scratch": 2**26,
    "swap": False,
    "accounts": True,
    "user": 65534,
    "capabilities": 0,
    "no_new_privileges": True,
    "seccomp": True,
    "memory": 2**29,
    "cpus": 1.0,
    "processes": 64,
}


def remarks(runtime=None, **changes):
    findings = judge(SOUND | changes, Limits(), ContainerOptions(runtime=runtime))
    return [finding for finding in findings if finding.state != "ok"]


@pytest.mark.parametrize(
    ("change", "subject"),
    [
        ({"network": True}, "network"),
        ({"writable": True}, "files"),
        ({"scratch": 2**40}, "files"),
        ({"scratch": 0}, "files"),
        ({"user": 0}, "user"),
        ({"capabilities": 1}, "user"),
        ({"no_new_privileges": False}, "user"),
        ({"seccomp": False}, "system calls"),
        ({"memory": None}, "memory"),
        ({"memory": 2**63 - 4096}, "memory"),
        ({"swap": True}, "swap"),
        ({"cpus": None}, "cpus"),
        ({"processes": 38000}, "processes"),
    ],
    ids=str,
)
def test_a_restriction_that_does_not_hold_is_a_problem_with_advice(change, subject):
    (finding,) = remarks(**change)
    assert (finding.subject, finding.state) == (subject, "problem")
    assert finding.advice


def test_what_cannot_be_read_is_a_note_and_no_problem():
    found = remarks("runsc", memory=None, accounts=False)
    assert [(finding.subject, finding.state) for finding in found] == [("memory", "note"), ("clock", "note")]


@pytest.mark.docker
def test_doctor_reads_back_the_limits_of_the_ladder_here(arena, tmp_path):
    (tmp_path / "ladder.yaml").write_text("limits: {memory: 200MiB, processes: 40}")
    report = json.loads(arena("doctor", "--json").stdout)
    found = {finding["subject"]: finding["text"] for finding in report["findings"]}
    assert report["ok"]
    assert (found["memory"], found["processes"], found["network"]) == ("200MiB", "40", "none")
    assert "with no fault" in found["games"]


@pytest.mark.docker
@pytest.mark.slow
def test_limits_in_which_no_python_bot_can_play_are_a_problem(runs):
    last = list(diagnose(Limits(processes=3, start_time=2), ContainerOptions()))[-1]
    assert (last.subject, last.state) == ("games", "problem")


def test_doctor_without_docker_says_what_to_do(arena, no_docker):
    printed = arena("doctor", code=3).stdout
    assert "problem  Docker        Docker does not answer" in printed
    assert "--sandbox process" in printed
