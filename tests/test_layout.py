"""The folders are the diagram in docs/architecture.md, and stay small and free of circles."""

import graphlib
import re
import tomllib
from collections import Counter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
SOURCES = [file for folder in ("arena", "sdk") for file in (ROOT / folder).rglob("*.py")]


def drawn(top):
    """The folders on each line of the diagram that is under `top`."""
    diagram = re.search(
        rf"^{top}/.*\n((?:  .*\n)+)", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE
    )
    return [re.findall(r"(\w+)/", line[2:].split("  ")[0]) for line in diagram[1].splitlines()]


def test_the_diagram_has_every_folder():
    for top in ("arena", "sdk/arena_sdk"):
        folders = {file.parent.name for file in (ROOT / top).glob("*/__init__.py")}
        assert {name for line in drawn(top) for name in line} == folders


def test_the_diagram_has_the_layers_that_are_enforced():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][0]
    layers = [layer.split(" | ") for layer in contract["layers"]]
    assert drawn("arena") == [layer for layer in layers if (ROOT / "arena" / layer[0]).is_dir()]


def test_no_folder_but_the_commands_has_over_twenty_modules():
    sizes = Counter(file.parent.relative_to(ROOT).as_posix() for file in SOURCES)
    assert [folder for folder, size in sizes.items() if size > 20] == ["arena/cli/commands"]


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("arena", "arena_sdk", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(SOURCES)
