"""The bots that `arena new` writes in Go and Rust, built by the commands that it prints."""

import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from typer.testing import CliRunner

from arena import system
from arena.bots.starter import starter_files, write_starter
from arena.bots.starter.languages import LANGUAGES
from arena.cli.commands import new
from arena.config.settings import Limits
from arena.errors import InputError
from arena.referee.session import Session, await_all
from arena_sdk.wire import arena_pb2 as pb
from tests.bots.compilers import find_go
from tests.referee.bare_sandbox import BareSandbox

SAW_OK = "The referee ended the stream with status OK."


def build(folder, *commands, env=None):
    for command in commands:
        done = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def build_go(folder):
    go, steps = find_go(), LANGUAGES["go"]
    has_modules = subprocess.check_output([go, "env", "GO111MODULE"], text=True).strip() != "off"
    env = os.environ | {"PATH": f"{Path(go).parent}{os.pathsep}{os.environ['PATH']}"}
    build(folder, *[steps.fetch] * has_modules, steps.build, env=env)
    return folder / "bot"


def build_rust(folder):
    if not shutil.which("cargo"):
        pytest.skip("cargo is not on PATH")
    build(folder, LANGUAGES["rust"].fetch, LANGUAGES["rust"].build)
    return folder / "bin/bot"


@pytest.fixture(
    scope="module",
    params=[
        pytest.param("go", marks=pytest.mark.go),
        pytest.param("rust", marks=[pytest.mark.slow, pytest.mark.timeout(1800)]),
    ],
)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starters") / "mine"
    write_starter(folder, request.param)
    program = {"go": build_go, "rust": build_rust}[request.param](folder)
    return SimpleNamespace(folder=folder, program=program)


def test_it_beats_random_with_the_same_games_in_each_language(built, arena):
    done = arena("match", built.folder, "random", "--seed", 1, "--sandbox", "process", "--json")
    best = json.loads(done.stdout)["standings"][0]
    assert (best["bot"], best["games"], best["wins"], sum(best["faults"].values())) == ("mine", 1000, 634, 0)


def test_it_sees_status_ok_after_a_match(built, arena):
    assert SAW_OK in arena("match", built.folder, "random", "--games", 2, "--debug").stderr


@pytest.mark.slow
@pytest.mark.docker
def test_it_passes_the_check_in_a_container(built, arena):
    assert "mine passes" in arena("check", built.folder, "--sandbox", "docker", "--rules", "party").stdout


class OnAPort(BareSandbox):
    """Gives the address as Windows does."""

    def __init__(self, program, listener):
        self.program, self.address = program, "{}:{}".format(*listener.getsockname())

    def start(self, path, parameters=None):
        env = {"ARENA_REFEREE": self.address}
        self.process = subprocess.Popen([self.program], env=env, stderr=subprocess.PIPE, text=True)
        return self

    def stop(self):
        try:
            self.printed = self.process.communicate(timeout=10)[1]
        finally:
            self.process.kill()


@pytest.mark.parametrize(
    ("turn", "code", "printed"),
    [(1, 0, SAW_OK), (9, 1, "The bot broke the protocol: it answered turn 9, which was not open.")],
    ids=["good end", "bad end"],
)
def test_it_plays_on_a_port_and_is_told_how_the_stream_ended(
    built, turn, code, printed, tmp_path, monkeypatch
):
    listener = socket.create_server(("127.0.0.1", 0))
    monkeypatch.setattr("arena.referee.transport.connection.listen", lambda path: listener)
    bot = OnAPort(built.program, listener)
    session = Session(bot, tmp_path, Limits())
    try:
        await_all([session])
        session.send(pb.RefereeMessage(turns=[pb.Turn(id=turn, legal=b"\x01\x08\x63\x00\x06\x00")]), 10)
        await_all([session])
    finally:
        session.stop()
    assert [answer.move for answer in session.answers] == [0x8108] * (turn == 1)
    assert bot.process.returncode == code
    assert printed in bot.printed


def test_the_generated_go_code_is_current():
    """docs/protocol.md says how to renew it."""
    source = starter_files("go")["arena.pb.go"].decode()
    digits = re.findall(r"0x(\w\w)", re.search(r"rawDesc = \[\]byte\{(.*?)\}", source, re.DOTALL)[1])
    theirs = FileDescriptorProto.FromString(bytes.fromhex("".join(digits)))
    ours = FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)
    theirs.name = ours.name
    for message in theirs.message_type:
        for field in message.field:
            field.ClearField("json_name")
    assert theirs == ours


def test_protoc_is_told_the_packages_for_go_and_java():
    options = pb.DESCRIPTOR.GetOptions()
    assert (options.go_package, options.java_package) == ("arena/v1;arenav1", "arena.v1")
    assert options.java_multiple_files


def hints(*arguments):
    done = CliRunner().invoke(new.app, arguments, catch_exceptions=False)
    return [line.split("#")[0].strip() for line in done.stdout.splitlines() if line.startswith("    ")]


def test_new_prints_the_steps_to_a_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = ["cd 'my bot' && go mod tidy", "go run build.go", "arena check .", "arena match . random"]
    assert hints("my bot", "--language", "Go") == steps
    assert (tmp_path / "my bot/strategy.go").is_file()


def test_on_windows_the_steps_suit_its_shells_and_end_with_a_build_for_linux(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.setattr(new, "sys", SimpleNamespace(platform="win32"))
    assert hints("my bot", "--language", "rust") == [
        'cd "my bot"',
        "cargo fetch",
        "cargo bot",
        "arena check . --sandbox process",
        "arena match . random --sandbox process",
        "rustup target add x86_64-unknown-linux-musl",
        "cargo bot --target x86_64-unknown-linux-musl",
    ]


def test_another_language_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match=r'no starter bot in "java"\. Use --language python, go or rust'):
        write_starter(tmp_path / "mine", "java")
    assert not list(tmp_path.iterdir())
