"""How often the example bots, and RLCard's uno-rule-v1, win against random and against tactician.

`strongest` measures champion and monte_carlo.
"""

import shutil
import subprocess
from math import inf
from pathlib import Path

from arena.bots.examples import reserved_names
from arena_sdk.testing import Score, play_games
from benchmarks._command import arena
from benchmarks._rlcard_bot import rule_v1

TABLES = [("random", 2), ("tactician", 2), ("random", 4), ("tactician", 4)]
"""The opponent in every other seat, and the number of seats."""
GAMES = {2: 20_000, 4: 8_000}
FEWER_GAMES = {
    **{name: {2: 6_000, 4: 2_000} for name in ("learner", "rusty", "uno-rule-v1")},
    "searcher": {2: 600, 4: 300},
}
SEED = "examples"


def score(name: str, bot: Path, opponent: str, seats: int) -> Score:
    """Python bots play in this process with no clock, so that the load of the machine changes nothing."""
    games = FEWER_GAMES.get(name, GAMES)[seats]
    opponents = [opponent] * (seats - 1)
    if (bot / "bot.py").exists():
        return play_games([bot, *opponents], games, seed=SEED, move_time=inf)[0]
    standings = arena("match", f"{name}={bot}", *opponents, "--games", games, "--seed", SEED).result[
        "standings"
    ]
    return next(Score(name, row["wins"], row["games"]) for row in standings if row["bot"] == name)


def print_row(name: str, bot: Path) -> None:
    scores = [score(name, bot, opponent, seats) for opponent, seats in TABLES]
    cells = [f"{100 * each.rate:.1f} ± {100 * each.margin:.1f}" for each in scores]
    print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def built(source: Path) -> Path:
    folder = Path(__file__).parents[1] / ".tools" / source.name
    shutil.copytree(source, folder, dirs_exist_ok=True)
    subprocess.run(["sh", folder / "build.sh"], check=True, capture_output=True)
    return folder


def main() -> None:
    bots = reserved_names() | {"uno-rule-v1": rule_v1()}
    rusty = bots.pop("rusty")
    if shutil.which("cargo"):
        bots["rusty"] = built(rusty)
    else:
        print("rusty is left out: building it needs cargo.")
    print("| bot |", " | ".join(f"{seats} seats, against `{opponent}`" for opponent, seats in TABLES), "|")
    for name, bot in bots.items():
        print_row(name, bot)
