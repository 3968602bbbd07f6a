"""A million games beside 100,000. The aim is the same rate within 10%, and the same memory within 20%."""

from benchmarks._runs import Run, run_ladder

_BOTS = ["a=random", "b=random"]


def main() -> None:
    run_ladder(_BOTS, 1)  # builds the image
    short, long = _shown(100_000), _shown(1_000_000)
    print(
        f"  => {long.rate.games / short.rate.games:.2f} times the rate, "
        f"{long.peaks[0] / short.peaks[0]:.2f} times the runner's memory, "
        f"{max(long.peaks[1:]) / max(short.peaks[1:]):.2f} times a referee's"
    )


def _shown(games: int) -> Run:
    run = run_ladder(_BOTS, games)
    runner, *referees = run.peaks
    memory = f"peak memory {runner:.0f} MiB in the runner, {max(referees):.0f} MiB in a referee"
    print(f"  {games:,} games: {run.rate.games:,.0f} games/s, {memory}", flush=True)
    return run
