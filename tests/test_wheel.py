import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from arena.bots.folders import read_folder
from arena.bots.starter import starter_files

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
@pytest.mark.docker
def test_the_wheel_does_the_whole_job_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed, work = tmp_path / "installed", tmp_path / "work"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    work.mkdir()

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output([sys.executable, *arguments], cwd=work, env=env, text=True)

    found = python(
        "-c", "import arena.data, arena_sdk; print(arena.data.shipped('proto'), arena_sdk.__file__)"
    )
    assert all(Path(path).is_relative_to(installed) for path in found.split())
    for command in ("init", "new my_bot", "submit my_bot", "run --for 3s", "site pages"):
        python("-m", "arena", *command.split())
    for language in ("go", "rust"):
        python("-m", "arena", "new", language, "--language", language)
        assert read_folder(work / language) == starter_files(language)
    assert "my_bot" in (work / "pages" / "index.html").read_text(encoding="utf-8")
    assert (installed / "arena_sdk" / "py.typed").exists()
    assert (installed / "arena/_data/proto/arena/v1/arena.proto").exists()
