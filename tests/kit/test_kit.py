"""`arena kit`."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from arena.config.ladder import load_ladder
from arena.config.marks import Criterion
from arena.kit.wheel import own_wheel
from tests.organiser import write_bots

ROOT = Path(__file__).parents[2]
PRIVATE = """
name: "Zoë's class: 2"  # secret comment
seed: secret-seed
bots: [./secret-entrant.py, {name: tactician, bot: ./secret-solution.py}, {from: secret.yaml, top: 2}]
format:
  kind: gauntlet
  against: [random, tactician, Boss=./secret-boss.py, {name: "No", bot: strategist, team: secret}]
  deals: shared
anchor: random
marks:
  - {points: 20}
  - {against: "No", win_rate: 28.55%, points: 0.5}
  - {against: Boss, win_rate: 45%, points: 40}
  - {against: tactician, win_rate: 45%, points: 40}
rules: {preset: party, hand_size: 5}
seats: 3
limits: {move_time: 12.5ms, memory: 0.3GiB, cpus: 1.5}
penalties: {strikes: 2}
sandbox: docker
base_image: registry.invalid/secret
runtime: secret
package_index: https://otter:secret@index.invalid/simple
hosting: {notice: secret}
"""


def kit_of(organiser, text):
    (organiser.folder / "ladder.yaml").write_text(text, encoding="utf-8")
    said = organiser("kit", "kit").stdout
    return load_ladder(organiser.folder / "kit/ladder.yaml"), said


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_ladder_keeps_the_terms_and_no_secret(organiser):
    kit, said = kit_of(organiser, PRIVATE)
    real = load_ladder(organiser.folder / "ladder.yaml")

    assert (kit.name, kit.settings) == (real.name, replace(real.settings, deals="separate"))
    assert [(bot.name, bot.bot) for bot in kit.bots] == [("random", "random"), ("No", "strategist")]
    assert kit.marks == (Criterion(20), Criterion(0.5, "No", 0.2855))
    assert (kit.seed, kit.sandbox, kit.anchor) == (None, "process", "random")
    for name in ("ladder.yaml", "README.md"):
        assert not re.search("secret|Boss|invalid", (kit.path.parent / name).read_text(encoding="utf-8"))
    assert "own opponents, and any marks against them" in said
    assert "package index" in said
    assert "match my_bot random random --ladder" in (kit.path.parent / "README.md").read_text()


@pytest.mark.parametrize(
    ("index", "kept"),
    [
        ("https://index.invalid:8443/whl/cpu/", True),
        ("https://token@index.invalid/simple", False),
        ("https://index.invalid/simple?key=1", False),
        ("https://index.invalid/0123456789abcdef/simple", False),
        ("file:///home/wheels", False),
    ],
)
def test_only_an_open_package_index_is_kept(organiser, index, kept):
    assert kit_of(organiser, f"package_index: {index}")[0].containers.package_index == (
        index if kept else None
    )


@pytest.mark.parametrize("template", ["starter", "classroom", "league", "championship"])
def test_each_templates_kit_has_its_terms_and_someone_to_play(organiser, template):
    organiser("init", "--template", template)
    organiser("kit", "kit")
    real, kit = (load_ladder(organiser.folder / path) for path in ("ladder.yaml", "kit/ladder.yaml"))
    assert (kit.settings, kit.marks) == (replace(real.settings, deals="separate"), real.marks)
    assert kit.stages[0].against


def test_a_student_plays_other_deals_than_the_real_ones(organiser, monkeypatch):
    kit_of(
        organiser, "format: {kind: gauntlet, against: [random], deals: shared}\ngames: 2\nsandbox: process"
    )
    seeds = []
    for folder in (organiser.folder, organiser.folder / "kit"):
        monkeypatch.chdir(folder)
        write_bots(folder, "otter")
        organiser("submit", "otter.py")
        organiser("run")
        seeds.append(organiser.blocks[-1].seed)
    assert seeds[0] != seeds[1]


def test_nothing_is_overwritten_and_no_other_file_is_handed_out(organiser):
    kit_of(organiser, "")
    organiser("kit", "kit.zip")
    files = [file for file in (organiser.folder / "kit").rglob("*") if file.is_file()]
    assert contents("kit.zip") == {f"uno-{f.relative_to(organiser.folder)}": f.read_bytes() for f in files}
    assert "is not empty" in organiser("kit", ".", code=2).stderr
    assert "already exists" in organiser("kit", "kit.zip", code=2).stderr
    assert "a file is in the way" in organiser("kit", "ladder.yaml", code=2).stderr


def test_the_wheel_has_what_a_built_one_has(tmp_path):
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    name, content = own_wheel()
    (tmp_path / "own.whl").write_bytes(content)
    ours, theirs = contents(tmp_path / "own.whl"), contents(built)

    assert (name, ours.keys()) == (Path(built).name, theirs.keys())
    assert [path for path in ours if ours[path] != theirs[path] and ".dist-info/" not in path] == []


def test_an_installed_wheel_gives_itself_and_nothing_that_lies_about(arena, tmp_path):
    name, content = own_wheel()
    (tmp_path / name).write_bytes(content)
    shutil.unpack_archive(tmp_path / name, tmp_path / "site", "zip")
    for stray in ("ladder.yaml", ".arena/bot.py", "web/grades.csv", "_data/example_bots/solution/bot.py"):
        (tmp_path / "site/arena" / stray).parent.mkdir(exist_ok=True)
        (tmp_path / "site/arena" / stray).write_text("secret")
    with (tmp_path / "site/arena/text.py").open("a") as module:
        module.write("# installed\n")
    (tmp_path / "ladder.yaml").touch()

    arena("kit", "kit", env={"PYTHONPATH": str(tmp_path / "site")})

    again, first = contents(tmp_path / "kit" / name), contents(tmp_path / name)
    assert again.keys() == first.keys()
    assert [Path(path).name for path in first if again[path] != first[path]] == ["text.py", "RECORD"]


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.usefixtures("no_docker")
def test_a_students_first_match_is_three_commands_away(arena, tmp_path):
    """It needs a package index."""
    arena("init", "--template", "classroom")
    arena("kit", "kit")
    blocks = re.findall(r"```sh\n(.*?)```", (tmp_path / "kit/README.md").read_text(), re.DOTALL)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(Path(sys.executable).resolve())
    env = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "VIRTUAL_ENV")}
    env["PATH"] = f"{tmp_path / 'bin'}:{os.defpath}"

    def student(commands):
        command = ["bash", "-e", "-c", commands]
        done = subprocess.run(command, cwd=tmp_path / "kit", env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    assert len(blocks[0].splitlines()) == 3
    assert "Played 200 games" in student(blocks[0])
    later = student("source .venv/bin/activate\n" + "".join(blocks[1:]))
    assert "my_bot passes" in later
    assert "strategist" in later
    assert "my_bot/bot.py" in contents(tmp_path / "kit/my_bot.zip")
