"""Whether `arena review` finds one planted habit, and gives it the cost that `arena compare` does."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from arena.bots.examples import example_bots
from benchmarks._command import arena

OPPONENT = "strategist"
PLANTED = {
    "draws": """
        if turn.decision is Decision.TURN and self.rng.random() < 0.1:
            return turn.default
    """,
    "spends_wild": """
        if wilds := [each for each in turn.plays if each.color]:
            return max(wilds, key=lambda each: worth(each, turn.hand, turn))
    """,
    "other_color": """
        if move.color:
            same = [each for each in turn.legal if each.card == move.card]
            return min(same, key=lambda each: held(turn.hand, each.color))
    """,
}
"""By the habit that a review should name, the lines that spoil tactician's `move`."""


def write_tactician(path: Path, lines: str = "") -> Path:
    source = (example_bots()["tactician"] / "bot.py").read_text(encoding="utf-8")
    spoilt = f"""
    def play(self, turn):
        move = self.sound_move(turn)
        {lines.strip()}
        return move

    def sound_move("""
    path.write_text(source.replace("\n    def play(", spoilt), encoding="utf-8")
    return path


def show(label: str, habit: str, result: dict[str, Any], seconds: float) -> None:
    habits = result["habits"]
    rank, found = next((rank, each) for rank, each in enumerate(habits, 1) if each["habit"] == habit)
    cost = f"{found['cost']:+.1f} ({found['cost_low']:+.1f} to {found['cost_high']:+.1f})"
    rival = next((f"; {each['habit']} {each['cost']:+.1f}" for each in habits if each is not found), "")
    took = f"{result['games']:,} games, {seconds:.0f} s"
    print(f"  {label:22} {cost}, rank {rank} of {len(habits)}{rival}; {took}")


def main() -> None:
    with TemporaryDirectory() as folder:
        fixed = write_tactician(Path(folder, "fixed.py"))
        for habit, lines in PLANTED.items():
            bot = write_tactician(Path(folder, f"{habit}.py"), lines)
            print(f"{habit}, in points against {OPPONENT}. Each command has deals of its own:", flush=True)
            compare = "compare", fixed, bot, "--field", OPPONENT, "--precision", 1
            seconds, result = arena(*compare, "--for", "20s", "--seed", "compare")
            edge = f"{result['edge']:+.1f} ({result['edge_low']:+.1f} to {result['edge_high']:+.1f})"
            print(f"  {'compare':22} {edge}; {result['games']:,} games, {seconds:.0f} s")
            review = "review", bot, "--against", OPPONENT
            seconds, result = arena(*review, "--reference", fixed, "--for", "20s", "--seed", "fixed")
            show("review, fixed version", habit, result, seconds)
            seconds, result = arena(*review, "--seed", "champion")
            show("review, champion", habit, result, seconds)
