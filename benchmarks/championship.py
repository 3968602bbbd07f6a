"""How long the 72-entrant championship example takes in Docker. The aim is under ten minutes on two cores."""

import json
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.bots.sources import find_bot
from arena.config.bots import ListedBot
from arena.config.ladder import load_ladder

EXAMPLE = Path(__file__).parents[1] / "examples" / "championship.yaml"


def main() -> None:
    for title, write in (("as shipped", shutil.copy), ("each entrant a bot of its own", _with_own_bots)):
        with TemporaryDirectory() as folder:
            ladder = Path(folder, EXAMPLE.name)
            write(EXAMPLE, ladder)
            print(f"  {title}: {_run(ladder)}", flush=True)


def _with_own_bots(example: Path, ladder: Path) -> None:
    """As in a real contest: no two entrants share an image or a container, and no image is built yet.

    `arena clean` removes the images afterwards.
    """
    bots = []
    for entry in load_ladder(example).bots:
        assert isinstance(entry, ListedBot)
        folder = ladder.with_name(entry.name)
        shutil.copytree(find_bot(entry.bot).path, folder)
        (folder / "mark.txt").write_text(secrets.token_hex())
        bots.append(entry.name)
    settings, _, _ = example.read_text().partition("\nbots:")
    ladder.write_text(f"{settings}\nbots: {json.dumps([f'./{bot}' for bot in bots])}\n")


def _run(ladder: Path) -> str:
    began = time.monotonic()
    command = [sys.executable, "-m", "arena", "run", str(ladder), "--sandbox", "docker", "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    seconds = time.monotonic() - began
    faults = sum(sum(row["faults"].values()) for row in result["standings"])
    return f"{result['games']:,} games in {seconds:.0f} s, with {faults} faults"
