"""What a backup holds, for whoever has just written or restored it."""

from dataclasses import dataclass
from pathlib import Path

from arena.backup.manifest import Manifest
from arena.backup.snapshot import Counts
from arena.report.figures import Json
from arena.text import plural


@dataclass(frozen=True)
class Summary:
    file: Path
    manifest: Manifest
    counts: Counts

    @property
    def ladder(self) -> Path:
        return Path(self.manifest.ladders[0])

    @property
    def contents(self) -> str:
        games, entries, waiting = self.counts
        parts = [plural(entries, "entry", "entries"), plural(games, "game")]
        if waiting is not None:
            parts += ["the host's accounts", f"{plural(waiting, 'receipt')} with no verdict yet"]
        return ", ".join(parts + [f"the ladder {other}" for other in self.manifest.ladders[1:]])

    def to_dict(self) -> Json:
        return {
            "file": str(self.file),
            "ladder": str(self.ladder),
            "created": self.manifest.created.isoformat(),
            **self.counts._asdict(),
            "notes": self.manifest.notes,
        }
