"""What only the teacher may see of each entry: its mark, and the flags that deserve a look."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from arena.config.ladder import LadderConfig
from arena.config.location import for_ladder
from arena.formats.gauntlet import MOST_TIMES_THE_GAMES
from arena.report.figures import Json
from arena.report.standings.likeness import same_as
from arena.report.standings.marks import Mark, marks
from arena.store.entries import EntryStatus
from arena.store.store import Store
from arena.text import plural


@dataclass(frozen=True)
class Assessment:
    mark: Mark | None = None
    """None if the ladder has no `marks`."""
    late: bool = False
    same_as: str = ""
    after_results: bool = False
    withdrawn: bool = False

    @property
    def close_calls(self) -> list[str]:
        """The opponents against which a threshold lies within the noise."""
        parts = self.mark.parts if self.mark else ()
        return list(dict.fromkeys(part.criterion.against or "" for part in parts if part.close_call))

    def to_dict(self) -> Json:
        flags = {"late": self.late, "same_as": self.same_as or None, "after_results": self.after_results}
        return (self.mark.to_dict() if self.mark else {"mark": None}) | flags


def assess(ladder: LadderConfig, store: Store, season: int | None, *, compare: bool) -> dict[str, Assessment]:
    """By shown name, for every entry but the gauntlet's opponents. `compare` fills in `same_as`."""
    with store.snapshot():
        entries, opponents = store.entries.all(), store.entries.names().in_keys(ladder).opponents
        marked, alike = marks(ladder, store, season), same_as(entries, store) if compare else {}
    found = {}
    for entry in (entry for entry in entries if entry.name.casefold() not in opponents):
        version = entry.versions[entry.playing - 1] if entry.playing else None
        found[entry.shown] = Assessment(
            marked.get(entry.name),
            late=bool(version and version.late),
            same_as=alike.get(entry.name, ""),
            after_results=bool(version and version.after_results),
            withdrawn=entry.status is EntryStatus.WITHDRAWN,
        )
    return found


def advice_on_marks(assessments: Mapping[str, Assessment], ladder: Path) -> Iterator[str]:
    """What the teacher should know before the marks go out."""
    marked = [each.mark for each in assessments.values() if each.mark and not each.withdrawn]
    run = for_ladder("arena run", ladder)
    if waiting := sum(mark.points is None for mark in marked):
        unknown = (part for mark in marked for part in mark.parts if part.points is None)
        failed = sorted({part.criterion.against or "" for part in unknown if part.opponent_failed})
        remedy = (
            f"{', '.join(failed)} did not play all its games: repair it, or use `arena void`. Then run again."
            if failed
            else f"`{run}` plays the missing games."
        )
        yield f"No mark yet for {plural(waiting, 'entry', 'entries')}. {remedy}"
    close = [mark for mark in marked if any(part.close_call for part in mark.parts)]
    if not close:
        return
    news = f"For {plural(len(close), 'entry', 'entries')}, a threshold lies within the noise."
    if any(part.can_play_more for mark in close for part in mark.parts):
        more = f"plays more games of those matches alone, up to {MOST_TIMES_THE_GAMES} times as many"
        yield f"{news} `{run} --close-calls` {more}."
    else:
        yield f"{news} Those matches get no more games, so the measured rate decides."
