"""`arena run` over a million games, against 100,000: the rate, and the peak memory."""

from arena.sandbox import procfs
from benchmarks._command import two_randoms


def _measure(games: int) -> tuple[float, float, float]:
    peaks = {"command": 0, "referee": 0}

    def look(command: int) -> None:
        peaks["command"] = max(peaks["command"], procfs.resident([command], b"VmHWM:"))
        for child in procfs.descendants(command):
            peaks["referee"] = max(peaks["referee"], procfs.resident([child], b"VmHWM:"))

    rate = two_randoms(games, look).rate.games
    command, referee = (peak / 2**20 for peak in peaks.values())
    print(f"  {games:,} games: {rate:,.0f} games/s, {command:.0f} MiB (command), {referee:.0f} MiB (referee)")
    return rate, command, referee


def main() -> None:
    two_randoms(1)  # builds the images
    few, many = _measure(100_000), _measure(1_000_000)
    rate, command, referee = (b / a - 1 for a, b in zip(few, many, strict=True))
    print(f"  => rate {rate:+.0%}; the aim is within 10%")
    print(
        f"  => memory {command:+.0%} and {referee:+.0%}; the aim is within 20%, and under 300 MiB a referee"
    )
