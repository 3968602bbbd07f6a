"""The Windows side of `arena.system`, as far as it runs anywhere. tests/windows has the rest."""

from pathlib import Path

import pytest

from arena import system
from arena.bots.program import read_program
from arena.config.settings import ContainerOptions
from arena.errors import InputError
from arena.sandbox.disk import write_files
from arena.system import files, shell


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.delenv("PROMPT", raising=False)


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        (r"C:\bots\Zoë@2", r"C:\bots\Zoë@2", r"C:\bots\Zoë@2"),
        ("Tom & Jerry's", '"Tom & Jerry\'s"', '"Tom & Jerry\'s"'),
        ("@home", '"@home"', '"@home"'),
        ("my bots\\", '"my bots\\\\"', '"my bots\\\\"'),
        ("$(it's)", '"$(it\'s)"', "'$(it''s)'"),
        ("", '""', '""'),
    ],
)
def test_a_word_is_quoted_for_the_shell_in_use(word, in_cmd, in_powershell, monkeypatch):
    assert shell.quote(word) == in_powershell
    monkeypatch.setenv("PROMPT", "$P$G")
    assert shell.quote(word) == in_cmd


@pytest.mark.usefixtures("windows")
def test_hints_have_nothing_that_cmd_or_powershell_lacks():
    assert shell.one_after_another("a", "b") == "a\n    b"
    assert shell.explained({"arena run": "play"}) == "To play:\n    arena run"
    assert shell.move("a b", "c") == 'move "a b" c'
    assert shell.all_in("a b") == '"a b\\*"'


@pytest.mark.parametrize("name", ["C:evil.py", "a\\..\\b", "data/NUL.txt", "com1", "bot.py:x", "a./b", "a "])
def test_a_name_that_windows_takes_for_something_else_is_refused_only_there(name, tmp_path, request):
    write_files({name: b"x"}, tmp_path / "here")
    assert (tmp_path / "here" / name).read_bytes() == b"x"
    request.getfixturevalue("windows")
    with pytest.raises(InputError, match="Windows does not allow"):
        write_files({name: b"x"}, tmp_path / "there")
    assert files.is_usable("data/console.nul")


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_is_open_elsewhere_is_waited_for_briefly(refusals, tmp_path, monkeypatch):
    draft, target = tmp_path / "draft", tmp_path / "target"
    draft.write_text("new")
    target.write_text("old")
    tries, real = iter(range(refusals, 0, -1)), Path.replace

    def replace(*paths):
        if next(tries, 0):
            raise PermissionError(13, "Access is denied")
        return real(*paths)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    if refusals == 2:
        files.replace(draft, target)
    else:
        with pytest.raises(PermissionError, match="open in another program"):
            files.replace(draft, target)
    assert target.read_text() == ("new" if refusals == 2 else "old")


def test_a_program_for_windows_alone_runs_only_there(request):
    bot = {"bot.yaml": b"command: ./bot", "bot.exe": b"MZ"}
    with pytest.raises(InputError, match=r"bot\.exe is for Windows"):
        read_program(bot, ContainerOptions())
    request.getfixturevalue("windows")
    assert read_program(bot, ContainerOptions()).arguments("python", "/folder")[0].endswith("bot")
