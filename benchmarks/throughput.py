"""Random bots in Docker, start-up included, beside an earlier commit and the peers, which have no sandbox."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import _release
from benchmarks._command import arena, ladder, write_bot
from benchmarks._figures import REPEATS, Rate, in_turn, show_ratio
from benchmarks._peers import peer_rate

MATCH = "arena match, 20,000 games"
RUN = "arena run, 100,000 games, all stored"
LEAGUE = "arena run, 30 bots, 200 games a match"
RLCARD = "RLCard's env.run"
CONNECTX = "kaggle-environments' connectx"


def single_match(source: Path | None) -> Rate:
    return arena("match", "random", "random", "--games", 20_000, source=source).rate


def round_robin(bots: list[str], games: int, source: Path | None) -> Rate:
    with ladder(bots=bots, games=games) as path:
        return arena("run", path, source=source).rate


def simultaneously(earlier: Path) -> tuple[Rate, ...]:
    """This checkout and the earlier one, with one worker each. Any drift of the machine hits both alike."""

    def play(source: Path | None) -> Rate:
        with ladder(bots=["a=random", "b=random"], games=10_000) as path:
            return arena("run", path, "--workers", 1, source=source).rate

    with ThreadPoolExecutor(2) as threads:
        return tuple(threads.map(play, (None, earlier)))


def main() -> None:
    with TemporaryDirectory() as folder:
        field = [
            str(write_bot(Path(folder, f"bot{number}.py"), at_import=f"# {number}")) for number in range(30)
        ]
        then = f" at {_release.COMMIT}"
        earlier = _release.unpack(Path(folder, "earlier"))
        sources = {"": None, then: earlier} if earlier else {"": None}
        for source in sources.values():
            round_robin([*field, "random"], 1, source)  # builds the images
        ours: dict[str, Callable[[Path | None], Rate]] = {
            MATCH: single_match,
            RUN: partial(round_robin, ["a=random", "b=random"], 100_000),
            LEAGUE: partial(round_robin, field, 200),
        }
        measures = {name + at: partial(ours[name], source) for name in ours for at, source in sources.items()}
        measures |= {RLCARD: partial(peer_rate, "rlcard_run", 10), CONNECTX: partial(peer_rate, "connectx")}
        rates = dict(zip(measures, in_turn(measures), strict=True))
        pairs = [simultaneously(earlier) for _ in range(2 * REPEATS)] if earlier else []
    show_ratio("arena match against env.run", rates[MATCH], rates[RLCARD], "games", 1)
    show_ratio("arena run against env.run", rates[RUN], rates[RLCARD], "games", 1.5)
    show_ratio("arena run against connectx", rates[RUN], rates[CONNECTX], "decisions", 50)
    show_ratio("30 bots against two", rates[LEAGUE], rates[RUN], "games", 0.5)
    for name in ours if earlier else ():
        show_ratio(f"{name}, against {_release.COMMIT}", rates[name], rates[name + then], "games", 0.95)
    if pairs:
        now, before = zip(*pairs, strict=True)
        show_ratio(f"arena run, at the same moment as {_release.COMMIT}", now, before, "games", 0.95)
