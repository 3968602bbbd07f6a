"""Random bots in Docker, start-up included, beside the peers in one process with no sandbox."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._command import arena, ladder, two_randoms, write_bot
from benchmarks._figures import Rate, in_turn, show_ratio
from benchmarks._peers import peer_rate


def round_robin(bots: list[str], games: int) -> Rate:
    with ladder(bots=bots, games=games) as path:
        return arena("run", path).rate


def main() -> None:
    with TemporaryDirectory() as folder:
        field = [
            str(write_bot(Path(folder, f"bot{number}.py"), at_import=f"# {number}")) for number in range(30)
        ]
        round_robin([*field, "random"], games=1)  # builds the images
        match, run, league, rlcard, connectx = in_turn(
            {
                "arena match, 20,000 games": lambda: (
                    arena("match", "random", "random", "--games", 20_000).rate
                ),
                "arena run, 100,000 games, all stored": lambda: two_randoms(100_000).rate,
                "arena run, 30 bots, 200 games a match": lambda: round_robin(field, games=200),
                "RLCard's env.run": lambda: peer_rate("rlcard_run", 10),
                "kaggle-environments' connectx": lambda: peer_rate("connectx"),
            }
        )
    show_ratio("arena match against env.run", match, rlcard, "games", 1)
    show_ratio("arena run against env.run", run, rlcard, "games", 1.5)
    show_ratio("arena run against connectx", run, connectx, "decisions", 50)
    show_ratio("30 bots against two", league, run, "games", 0.5)
