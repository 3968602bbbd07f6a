"""How much of three weights' worth `arena tune` recovers, and what it says of a parameter that does nothing.

The bot is a copy of tactician with three of its numbers as class attributes, set to bad values. Their worth
is what tactician's own values win more. TUNE_FOR is the length of the search, five minutes by default.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from arena import api
from arena.bots.examples import example_bots
from benchmarks._command import arena

LENGTH = os.environ.get("TUNE_FOR", "5m")
GAMES = 16_000
"""For each of the three settings whose worth is measured."""


class Weight(NamedTuple):
    name: str
    source: str
    """Tactician's code, with {} in the place of the number."""
    good: float
    bad: float
    searched: str


WEIGHTS = (
    Weight("color_weight", "return {} * held(hand, move.color)", 1.5, -1, "-3:5"),
    Weight("wild_cost", "held(hand, move.color) - {} +", 4, -8, "-10:15"),
    Weight("bridge_cost", "return 8 - {} * bridges", 1.5, -3, "-5:5"),
)


def write_copy(folder: Path) -> Path:
    source = (example_bots()["tactician"] / "bot.py").read_text(encoding="utf-8")
    for name, code, good, _, _ in WEIGHTS:
        assert source.count(code.format(good)) == 1, name
        source = source.replace(code.format(good), code.format(f"Tactician.{name}"))
    attributes = "".join(f"    {each.name} = {each.bad}\n" for each in WEIGHTS) + "    unused = 1\n"
    bot = folder / "mistuned.py"
    bot.write_text(source.replace("(Bot):\n", f"(Bot):\n{attributes}\n"), encoding="utf-8")
    return bot


def main() -> None:
    with TemporaryDirectory() as folder:
        bot = write_copy(Path(folder))
        ranges = [f"--param={each.name}={each.searched}" for each in WEIGHTS]
        seconds, tuned = arena("tune", bot, *ranges, "--field", "strategist", "--for", LENGTH)
        print(f"  {tuned['games']:,} games in {seconds:.0f} s found {tuned['best']}")
        print(f"  its verdict: {tuned['verdict']}, by {tuned['edge']} points", flush=True)

        good = {each.name: each.good for each in WEIGHTS}
        with api.Evaluator(bot, field="strategist", sandbox="docker") as evaluator:
            scores = evaluator.evaluate([{}, good, tuned["best"]], GAMES)
        for name, score in zip(("bad", "tactician's", "tuned"), scores, strict=True):
            print(
                f"  {name} values win {score.win_rate:.1%} ± {1.96 * score.standard_error:.1%} of fresh deals"
            )
        worth, gain = (100 * (score.win_rate - scores[0].win_rate) for score in scores[1:])
        print(f"  => it recovered {gain:.1f} of {worth:.1f} points, or {gain / worth:.0%}; the aim is 75%")

        seconds, idle = arena("tune", bot, "--param", "unused=0:10", "--field", "strategist", "--for", LENGTH)
        print(
            f"  => a parameter that does nothing: {'a gain' if idle['improved'] else 'no gain'} "
            f"({idle['verdict']}), after {idle['games']:,} games in {seconds:.0f} s"
        )


if __name__ == "__main__":
    main()
