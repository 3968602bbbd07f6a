"""The games and the seconds until `arena compare` has a verdict, in Docker, beside an earlier commit."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.bots.examples import example_bots
from benchmarks import _release
from benchmarks._command import Outcome, arena
from benchmarks._figures import REPEATS

TIP = "do_not_hoard_a_number"


def without_a_tip(folder: Path) -> Path:
    source = (example_bots()["strategist"] / "bot.py").read_text()
    path = folder / "without_a_tip.py"
    path.write_text(source.replace(f"        {TIP},\n", ""))
    return path


def show(name: str, outcomes: list[Outcome]) -> tuple[float, float]:
    """Returns the mean games and seconds."""
    games = sum(each.result["games"] for each in outcomes) / len(outcomes)
    seconds = sum(each.seconds for each in outcomes) / len(outcomes)
    runs = (f"{each.result['verdict']} {each.result['games']:,} {each.seconds:.1f} s" for each in outcomes)
    print(f"  {name}: {games:,.0f} games and {seconds:.1f} s on average ({'; '.join(runs)})")
    return games, seconds


def race(new: Path | str, old: str, sources: Mapping[str, Path | None]) -> None:
    for source in sources.values():
        arena("match", new, old, "--games", 1, source=source)  # builds the images
    for seats in (2, 4):
        print(f"{Path(new).stem} against {old}, {seats} seats:", flush=True)
        runs: dict[str, list[Outcome]] = {name: [] for name in sources}
        for seed in range(1, REPEATS + 1):
            for name, source in sources.items():
                runs[name].append(arena("compare", new, old, "--seats", seats, "--seed", seed, source=source))
        now, *before = (show(name, outcomes) for name, outcomes in runs.items())
        for games, seconds in before:
            print(f"  => {now[0] / games:.2f} of the games, {now[1] / seconds:.2f} of the seconds")


def main() -> None:
    with TemporaryDirectory() as folder:
        earlier = _release.unpack(Path(folder, "earlier"))
        sources = {"now": None} | ({_release.COMMIT: earlier} if earlier else {})
        race(without_a_tip(Path(folder)), "strategist", sources)
        race("tactician", "strategist", sources)
        race("random", "tactician", sources)
