"""Whether `arena review` finds one planted habit, and gives it the cost that `arena compare` does."""

import shutil
import textwrap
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
SHOWN_BY = {
    "draws": "turn.decision is Decision.TURN and move.card is None",
    "spends_wild": "move.card and move.card.is_wild and move.card != advice.card",
    "other_color": "move.color and move.card == advice.card",
}
"""The turns at which a review would give the bot champion's `advice`."""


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


def write_mended(folder: Path, habit: str) -> Path:
    """The planted bot, with champion's move at each turn that shows the habit."""
    folder.mkdir()
    shutil.copy(example_bots()["champion"] / "requirements.txt", folder)
    planted = write_tactician(folder / "planted.py", PLANTED[habit])
    source = f"""
        import {planted.stem}
        from arena_sdk import Decision
        from arena_sdk.testing import load_bot

        champion = load_bot("champion")
        champion.on_load()

        class Mended({planted.stem}.Tactician):
            def play(self, turn):
                move = super().play(turn)
                if {habit == "other_color"} and move.color:  # as a review asks: which colour, for this card?
                    turn.legal = tuple(each for each in turn.legal if each.card == move.card)
                advice = champion.play_many([turn])[0]
                return advice if {SHOWN_BY[habit]} else move
    """
    (folder / "bot.py").write_text(textwrap.dedent(source), encoding="utf-8")
    return folder


def compare(label: str, new: Path, old: Path, length: str) -> None:
    arena("match", new, old, "--games", 1)  # builds the images
    seconds, result = arena(
        "compare", new, old, "--field", OPPONENT, "--precision", 1, "--for", length, "--seed", label
    )
    edge = f"{result['edge']:+.1f} ({result['edge_low']:+.1f} to {result['edge_high']:+.1f})"
    print(f"  {label:22} {edge}; {result['games']:,} games, {seconds:.0f} s")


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
            compare("compare, fixed version", fixed, bot, "20s")
            review = "review", bot, "--against", OPPONENT
            seconds, result = arena(*review, "--reference", fixed, "--for", "20s", "--seed", "fixed")
            show("review, fixed version", habit, result, seconds)
            compare("compare, champion", write_mended(Path(folder, f"mended_{habit}"), habit), bot, "50s")
            seconds, result = arena(*review, "--seed", "champion")
            show("review, champion", habit, result, seconds)
