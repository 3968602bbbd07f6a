"""A round robin of 30 quick bots, 200 games a match, beside one long match of two such bots."""

from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.bots.sources import find_bot
from benchmarks._figures import in_turn, show_ratio
from benchmarks._runs import run_ladder

BOTS, GAMES = 30, 200


def main() -> None:
    source = (find_bot("random").path / "bot.py").read_text()
    with TemporaryDirectory() as folder:
        bots = [f"{folder}/bot{number}.py" for number in range(BOTS)]
        for number, bot in enumerate(bots):  # no two may share an image or a container
            Path(bot).write_text(f"{source}# {number}\n")
        print(f"  a first run, which builds the images: {run_ladder(bots, 1).seconds:.0f} s", flush=True)
        many, two = in_turn(
            {
                f"{BOTS} bots": lambda: run_ladder(bots, GAMES).rate,
                "2 bots": lambda: run_ladder(bots[:2], comb(BOTS, 2) * GAMES).rate,
            }
        )
    show_ratio(f"{BOTS} bots beside 2", many, two, "games", 0.5)
