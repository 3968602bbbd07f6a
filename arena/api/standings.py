"""The use cases that rank a ladder: its standings, and an entrant's report."""

from collections.abc import Callable
from pathlib import Path

from arena.api.results import StandingsResult
from arena.api.rows import BotRow
from arena.config.ladder import LadderConfig, load_ladder
from arena.record.replay import Replay
from arena.report.appeal.appeal import Appeals
from arena.report.appeal.everyone import write_appeals
from arena.report.appeal.files import write_appeal
from arena.report.files import whole_file, whole_folder
from arena.report.sheets import write_csv
from arena.report.standings.grades import grades
from arena.report.standings.ladder import assessed, ladder_standings
from arena.report.standings.standings import Standings
from arena.store.store import Store
from arena.text import Notify, plural


def standings(path: Path, season: int | None, csv: Path | None, notify: Notify) -> StandingsResult:
    ladder = load_ladder(path)
    with Store.for_reading(path) as store, store.snapshot():
        report = ladder_standings(ladder, store, season)
        if csv or ladder.marks:
            report = assessed(report, ladder, store, season)
        if csv:
            rows = grades(report, store)
            with whole_file(csv, keep=[path]) as stream:
                write_csv(stream, rows)
            if str(csv) != "-":
                notify(f"Wrote {plural(len(rows) - 1, 'row')} to {csv}.")
        running = store.running.progress() is not None
    return StandingsResult(report.games, BotRow._all_of(report), report, running)


def _with_marks(ladder: LadderConfig, store: Store, season: int | None) -> Standings:
    """For entrants, who are not told whom they resemble."""
    return assessed(ladder_standings(ladder, store, season), ladder, store, season, compare=False)


def write_report(
    path: Path, name: str, season: int | None, folder: Path, page_of: Callable[[Replay], str]
) -> str:
    """Returns the name as the ladder spells it."""
    ladder = load_ladder(path)
    with Store.for_reading(path) as store, store.snapshot():
        found = Appeals(store, _with_marks(ladder, store, season)).of(store.entries.named(name))
        with whole_folder(folder) as draft:
            write_appeal(store, found, draft, page_of)
    return found.entry.shown


def write_reports(
    path: Path, season: int | None, folder: Path, page_of: Callable[[Replay], str]
) -> tuple[int, list[str]]:
    """As `write_appeals`."""
    ladder = load_ladder(path)
    with Store.for_reading(path) as store, store.snapshot():
        return write_appeals(store, _with_marks(ladder, store, season), folder, page_of)
