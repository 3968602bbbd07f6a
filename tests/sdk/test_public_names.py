"""The public API is a promise: a name is added here on purpose, and never taken away."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest

from arena.bots.examples import example_bots
from arena_sdk import Bot, Turn

PUBLIC = {
    "arena_sdk": "Bot Card Color Decision Event EventKind ExtraCard Game IllegalMove Move MoveKind "
    "NotationError Result Rules RulesError Start Turn",
    "arena_sdk.testing": "Score ask load_bot play_games turn_at",
    "arena_sdk.fast": "Batch State below copies copy deal deals legal playout playouts random_action "
    "samples step",
    "arena_sdk.learn": "Encoder Pool RLCardBot aec_env gym_env turns vector_env",
}
MEMBERS = {
    Bot: "calls_uno log on_end on_load on_start play play_many rng",
    Turn: "bank bot color counts decision default direction discards events hand history known lacks legal "
    "next_seat owed plays previous_seat rules sample scores seat time_left top unseen",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert all(hasattr(module, public) for public in module.__all__)


@pytest.mark.parametrize("owner", MEMBERS)
def test_the_public_members(owner):
    assert [name for name in dir(owner) if not name.startswith("_")] == MEMBERS[owner].split()


def test_the_example_bots_use_no_other_name():
    files = [file for folder in example_bots().values() for file in folder.glob("*.py")]
    assert len(files) >= 5
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("arena"):
                assert {each.name for each in node.names} <= set(PUBLIC[node.module].split()), file
            elif isinstance(node, ast.Import):
                assert not any(each.name.startswith("arena") for each in node.names), file
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                assert not node.attr.startswith("_") or node.attr.endswith("__"), file


def test_the_sdk_and_its_testing_import_with_the_standard_library_alone():
    code = "import sys; had = set(sys.modules); import arena_sdk.testing; print(*set(sys.modules) - had)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    standard = {*sys.stdlib_module_names, "_missing_stdlib_info"}  # Python 3.15 does not list that one.
    assert {name.partition(".")[0] for name in imported} - standard == {"arena_sdk"}
