"""How often champion and monte_carlo win in Docker, under the default limits, on new deals."""

from benchmarks._command import arena

MATCHES = [
    ("champion", "random", 2, 10_000),
    ("champion", "tactician", 2, 10_000),
    ("champion", "strategist", 2, 20_000),
    ("champion", "learner", 2, 6_000),
    ("champion", "monte_carlo", 2, 2_000),
    ("champion", "strategist", 4, 12_000),
    ("monte_carlo", "tactician", 2, 3_000),
]
"""The bot, the opponent in every other seat, the seats and the games."""


def print_row(name: str, bot: object, opponent: object, seats: int, games: int) -> None:
    outcome = arena("match", f"ours={bot}", *[opponent] * (seats - 1), "--games", games)
    [row] = [row for row in outcome.result["standings"] if row["bot"] == "ours"]
    rate = f"{row['win_rate']:.1%} ({row['win_rate_low']:.1%} to {row['win_rate_high']:.1%})"
    figures = f"{games:,} | {rate} | {outcome.faults()} | {1000 * row['mean_time']:.2f} ms"
    print(f"| {name} | {seats} | {figures} |", flush=True)


def main() -> None:
    print("| match | seats | games | wins | faults | a move |")
    for bot, opponent, seats, games in MATCHES:
        print_row(f"`{bot}` against `{opponent}`", bot, opponent, seats, games)
