import pkgutil
import subprocess
import sys
from importlib.metadata import version

from arena.cli import commands


def test_the_help_lists_every_command_with_its_whole_summary(arena):
    listing = arena("--help").stdout.partition("Commands:")[2]
    names = {line.split()[0] for line in listing.strip().splitlines()}
    assert names == {module.name for module in pkgutil.iter_modules(commands.__path__)} | {"withdraw"}
    assert "..." not in listing


def test_the_help_imports_nothing_heavy():
    script = "import sys, arena.cli.app; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "grpc", "docker", "pydantic", "starlette", "yaml"} & set(imported)


def test_version(arena):
    assert arena("--version").stdout == f"arena {version('uno-arena')}\n"


def test_a_table_keeps_its_shape_on_a_terminal_that_knows_only_ascii(arena):
    bots = ("Zoë=random", "random", "--games", 2, "--sandbox", "process")
    shown = arena("match", *bots, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "\n" + "-" * 40 in shown
    assert "\\" not in shown.replace("Zo\\xeb", "")
    assert "Zo\\xeb" in shown
