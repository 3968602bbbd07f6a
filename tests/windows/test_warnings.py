"""`check` warns of what works on Windows and would fail in a container."""

import json
from pathlib import Path


def warnings_of(arena, bot):
    return json.loads(arena("check", bot, "--json").stdout)["warnings"]


def test_the_starter_and_an_example_get_no_warning(arena):
    arena("new", "my_bot")
    assert warnings_of(arena, "my_bot") == warnings_of(arena, "learner") == []


def test_what_a_container_allows_gets_no_warning(arena, write_bot):
    write_bot(
        "careful",
        "import asyncio, getpass, tempfile",
        "if os.name == 'nt': import msvcrt, winsound",
        "open(os.path.join('data', 'Table.txt')).close()",
        "open(os.path.join(os.path.dirname(__file__), 'data/Table.txt')).close()",
        "open(os.devnull, 'w').close()",
        "tempfile.TemporaryFile().close()",
    )
    Path("careful/data").mkdir()
    Path("careful/data/Table.txt").touch()
    assert warnings_of(arena, "careful") == []


def test_the_habits_of_windows_are_named(arena, write_bot, folder):
    write_bot(
        "careless",
        "import numpy",
        "open('Zoë.log', 'w').close()",
        f"open({str(folder / 'ladder.yaml')!r}).close()",
        "open('data/table.txt').close()",
        r"open('data\\Table.txt').close()",
    )
    with Path("careless/bot.py").open("a") as source:
        source.write("import winreg\n")
    Path("careless/data").mkdir()
    Path("careless/data/Table.txt").touch()
    warnings = warnings_of(arena, "careless")
    assert [each["kind"] for each in warnings] == ["import", "module", "write", "read", "case", "backslash"]
    assert warnings[2]["message"].startswith("bot.py:8: it writes to Zoë.log, ")
