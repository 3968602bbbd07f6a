"""`check` without Docker warns of what only a container would refuse."""

import json
import socket
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from arena import api
from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.cli.show.check import show_check
from arena.config.settings import ContainerOptions
from arena.entries import portability
from arena.entries.portability import watched
from arena.sandbox import wheels
from arena.sandbox.blame import BuildFailed
from arena.sandbox.disk import write_files
from arena_sdk.host_files import HostFiles
from tests.organiser import EAGER

LIMITS = "{move_time: 10s, start_time: 60s}"
WATCH_AND_RUN = """
import runpy, sys
from pathlib import Path
from arena_sdk.host_use import watch
watch(Path(".arena/check"))
sys.path += [str(Path.cwd()), *sys.argv[1:]]
runpy.run_path("bot.py")
"""


@pytest.fixture
def warnings_of(tmp_path):
    """Runs a script as a watched bot, with no referee. The folder `host` is on its path."""

    def run(source, files=None):
        folder, scratch = tmp_path / "bot", tmp_path / "scratch"
        for each in (folder, scratch):
            each.mkdir()
        with watched(Package.of({"bot.py": dedent(source).encode(), **(files or {})})) as watch:
            write_files(watch.package.files(), folder)
            command = [sys.executable, "-P", "-c", WATCH_AND_RUN, tmp_path / "host"]
            subprocess.run(command, cwd=folder, env={"TMPDIR": str(scratch)}, check=True)
            return [(kind, *message.split(": ", 1)) for kind, message in watch.warnings(ContainerOptions())]

    (tmp_path / "host").mkdir()
    return run


def assert_warnings(warnings, *expected):
    assert [each[:2] for each in warnings] == [each[:2] for each in expected]
    for (*_, message), (*_, words) in zip(warnings, expected, strict=True):
        assert words in message


def test_imports_that_only_this_machine_has(warnings_of, tmp_path):
    modules = {"direct.py": b"import optional, both", "pickled.py": b"class Model: ..."}
    write_files(modules | dict.fromkeys(["optional.py", "both.py", "named.py"], b""), tmp_path / "host")
    source = """\
        import importlib, pickle, helper
        import os, both
        importlib.import_module("named")
        pickle._loads(b"cpickled\\nModel\\n.")
        import arena
    """
    assert_warnings(
        warnings_of(source, {"helper.py": b"import direct", "train.py": b"import optional"}),
        ("import", "helper.py:1", "imports direct, "),
        ("import", "bot.py:2", "imports both, "),
        ("import", "bot.py:3", "imports named, "),
        ("import", "bot.py:4", "imports pickled, "),
        ("module", "bot.py:5", "imports arena, "),
    )


def test_a_bot_needs_the_requirements_of_an_example_that_it_builds_on(warnings_of, tmp_path):
    write_files({"needed.py": b""}, tmp_path / "host")
    source = f"exec(compile('import needed', {str(example_bots()['random'] / 'bot.py')!r}, 'exec'))"
    assert_warnings(warnings_of(source), ("import", "bot.py:1", "imports needed, "))


def test_a_module_of_windows_counts_unless_it_is_kept_to_windows(warnings_of):
    source = """\
        import sys
        if sys.platform == "win32":
            import msvcrt
        sys.modules["winreg"] = sys  # There, Python has loaded it before the bot.
        import os.path as paths, winreg
    """
    assert_warnings(warnings_of(source), ("module", "bot.py:5", "imports winreg, "))


def test_files_that_only_this_machine_allows(warnings_of, tmp_path):
    write_files(dict.fromkeys(["table.csv", "policy.onnx", "old_bot.py"], b""), tmp_path / "host")
    source = f"""\
        import os, sqlite3
        open("log\\x1b.txt", "a").close()
        os.makedirs("saved")
        os.remove("old.txt")
        sqlite3.connect("games.db")
        open("{tmp_path}/host/table.csv").close()
        MODEL = "{tmp_path}/host/policy.onnx"
        os.symlink("Weights.json", "weights.json"); open("weights.json").close()  # as Windows would find it
        open(r"data\\a.txt").close()
        from importlib.machinery import SourceFileLoader
        exec(SourceFileLoader("old", "{tmp_path}/host/old_bot.py").get_code("old"))
    """
    assert_warnings(
        warnings_of(source, dict.fromkeys(["old.txt", "Weights.json", "data\\a.txt"], b"")),
        ("write", "bot.py:2", "writes to log\\x1b.txt, "),
        ("write", "bot.py:3", "saved"),
        ("write", "bot.py:4", "old.txt"),
        ("write", "bot.py:5", "games.db"),
        ("read", "bot.py", "policy.onnx"),
        ("read", "bot.py:6", "table.csv"),
        ("read", "bot.py:11", "old_bot.py"),
        ("case", "bot.py:8", "opens Weights.json"),
        ("backslash", "bot.py:9", "data\\a.txt"),
    )


def test_a_write_elsewhere_on_this_machine(tmp_path):
    files = HostFiles(tmp_path / "bot", tmp_path / "libraries", tmp_path / "scratch")
    assert files.write("/home/ann/log.txt") == ("write", "/home/ann/log.txt")
    assert files.write("/tmp/log.txt") is None


def test_the_network_programs_and_libraries_of_this_machine(warnings_of):
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = f"""\
            import contextlib, ctypes, shutil, socket, subprocess, sys, tempfile
            socket.create_connection({server.getsockname()}).close()
            sys.audit("socket.getaddrinfo", "models.example", 443, 0, 0, 0)  # with no real look-up
            subprocess.run(["/bin/true"])
            with contextlib.suppress(OSError): ctypes.CDLL("./fast.dll")
            with contextlib.suppress(OSError): ctypes.CDLL(shutil.copy("fast.dll", tempfile.mkdtemp()))
            with contextlib.suppress(OSError): subprocess.run(shutil.copy("/bin/true", tempfile.mkdtemp()))
        """
        assert_warnings(
            warnings_of(source, {"fast.dll": b""}),
            ("network", "bot.py:2", "contacts 127.0.0.1"),
            ("network", "bot.py:3", "contacts models.example"),
            ("program", "bot.py:4", "starts true"),
            ("binary", "bot.py:5", "loads fast.dll"),
            ("temporary", "bot.py:6", "runs fast.dll"),
            ("temporary", "bot.py:7", "runs true"),
        )


def test_what_a_container_allows_gets_no_warning(warnings_of):
    source = """\
        import importlib.metadata, os, shutil, socket, sqlite3, subprocess, sys, tempfile, typing_extensions
        import lib.deep
        from arena_sdk.testing import load_bot
        load_bot("learner")
        importlib.metadata.version("grpcio")
        os.makedirs("lib", exist_ok=True)
        for name in ("lib/deep.py", os.path.abspath("lib/deep.py"), "/proc/self/status"):
            open(name).close()
        open(os.devnull, "w").close()
        folder = tempfile.mkdtemp()
        sqlite3.connect(folder + "/games.db").execute("create table games (id)")
        sqlite3.connect(":memory:")
        shutil.rmtree(folder)
        with tempfile.NamedTemporaryFile(dir="/tmp") as file:
            open(file.name).close()
        with socket.create_server(("127.0.0.1", 0)) as server:
            socket.create_connection(server.getsockname()).close()
        subprocess.run([sys.executable, "-S", "-c", ""])
        try:
            import absent
        except ImportError:
            assert not os.path.exists("/absent/policy.onnx")
    """
    assert warnings_of(source, {"lib/deep.py": b""}) == []


def test_a_command_that_is_not_for_linux():
    with watched(Package.of({"bot.yaml": b"command: ./bot.exe", "bot.exe": b"MZ"})) as watch:
        [(kind, message)] = watch.warnings(ContainerOptions())
    assert (kind, "bot.exe is not a Linux program" in message) == ("binary", True)


def test_a_command_that_was_built_only_for_windows(monkeypatch):
    monkeypatch.setattr("arena.system.WINDOWS", True)
    with watched(Package.of({"bot.yaml": b"command: ./bot", "bot.exe": b"MZ"})) as watch:
        warnings = watch.warnings(ContainerOptions())
    assert warnings == (("binary", "bot.yaml: bot.exe is for Windows: build bot for Linux too."),)


def test_a_ladders_own_base_image_may_have_a_library_but_allows_no_write():
    with watched(Package.of({"bot.py": b""})) as watch:
        watch.notes.write_text("import\ttorch\tbot.py:1\nnot a note\nwrite\tlog.txt\tbot.py:2\n")
        warnings = watch.warnings(ContainerOptions(base_image="course:1"))
    assert ["If the base image course:1 has it" in each.message for each in warnings] == [True, False]


def test_another_system_resolves_the_requirements_for_linux_too(monkeypatch):
    def resolve(requirements, target, index):
        raise BuildFailed(f"{requirements[0]} has no wheel for {target.libc}")

    monkeypatch.setattr(wheels, "resolve", resolve)
    monkeypatch.setattr(portability, "_ON_LINUX", False)
    with watched(Package.of({"bot.py": b"", "requirements.txt": b"pywin32"})) as watch:
        [(kind, message)] = watch.warnings(ContainerOptions())
    assert (kind, message.startswith("pywin32 has no wheel for glibc")) == ("requirements", True)


def test_a_warning_is_shown_everywhere_and_fails_nothing(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(f"import yaml\n{EAGER}")
    result = api.check(tmp_path / "mine.py", sandbox="process", limits=LIMITS)
    [warning] = result.warnings
    assert result.passed
    assert warning.startswith("bot.py:1: it imports yaml, which is on this machine")
    assert result.to_dict()["warnings"] == [{"kind": "import", "message": warning}]
    show_check(result._report)
    assert warning in capsys.readouterr().out
    assert warning in repr(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "watched_to_the_end"), [("", True), ("[id(n) for n in range(60_000)]", False)]
)
def test_a_bot_that_watching_slows_is_timed_again_without(tmp_path, work, watched_to_the_end):
    source = f"import os, yaml\n{work}\nprint('watched:', os.path.exists('.arena/check'))\n{EAGER}"
    (tmp_path / "mine.py").write_text(source)
    result = api.check(tmp_path / "mine.py", sandbox="process", limits=LIMITS)
    assert (result.to_dict()["log"].strip(), len(result.warnings)) == (f"watched: {watched_to_the_end}", 1)


@pytest.mark.slow
def test_the_examples_and_the_starter_get_no_warning(arena):
    arena("new", "my_bot")
    for bot in ("my_bot", *(name for name, folder in example_bots().items() if (folder / "bot.py").exists())):
        checked = arena("check", bot, "--sandbox", "process", "--limits", LIMITS, "--json")
        assert json.loads(checked.stdout)["warnings"] == [], bot


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("line", ["import yaml", "open('log.txt', 'w')", "open({here!r})"])
def test_a_container_refuses_what_was_warned_of(tmp_path, line):
    bot = Path(tmp_path, "mine.py")
    bot.write_text(f"{line.format(here=str(bot))}\n{EAGER}")
    process, docker = (api.check(bot, sandbox=kind, limits=LIMITS) for kind in ("process", "docker"))
    assert (process.passed, len(process.warnings), docker.passed, docker.warnings) == (True, 1, False, ())
