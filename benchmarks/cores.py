"""How busy one long match of thinking bots keeps the machine's cores, start-up included."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._command import arena, write_bot


def _ticks() -> tuple[int, int]:
    """Idle, and in all."""
    ticks = [int(field) for field in Path("/proc/stat").read_text().split()[1:8]]
    return ticks[3] + ticks[4], sum(ticks)


def main() -> None:
    with TemporaryDirectory() as folder:
        thinker = write_bot(Path(folder, "thinker.py"), "think(0.02)")
        arena("match", thinker, "random", "--games", 1)  # builds the images
        for title, rival, games in (("itself", thinker, 100), ("random", "random", 200)):
            before = _ticks()
            outcome = arena("match", thinker, rival, "--games", games)
            idle, total = (now - then for now, then in zip(_ticks(), before, strict=True))
            busy = f"{1 - idle / total:.0%} busy for {outcome.seconds:.0f} s"
            print(f"  => 20 ms a turn, against {title}: {busy}; the aim is 85%", flush=True)
