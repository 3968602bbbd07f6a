"""The use cases that read a ladder's games and logs, or a file of replays."""

import json
from collections.abc import Callable
from pathlib import Path

from arena.api.progress import Reporter
from arena.api.results import GamesResult, VerifyResult
from arena.api.rows import GameRow
from arena.config.ladder import load_ladder
from arena.errors import BadArgument, CheckFailed, InputError, MachineError
from arena.record.game import Record
from arena.record.identity import Version
from arena.record.replay import Origin, Replay
from arena.report.files import whole_file
from arena.report.games import GameFilter, HighlightList, highlights, list_games
from arena.report.replays.stored import every_replay, origin_of, stored_replay
from arena.report.replays.table import game_table
from arena.report.replays.verification import Verification, verify_saved, verify_store
from arena.report.scope import chosen_bot
from arena.report.sheets import write_csv
from arena.report.suffixes import CSV
from arena.store.database import DamagedStore
from arena.store.entries import Entry
from arena.store.store import Store, store_path
from arena.text import Notify


def open_store(ladder: Path, opening: Callable[[Path], Store] = Store.for_reading) -> Store:
    """Stored results open even while the ladder file is broken. Without any, the file must be a ladder."""
    if not store_path(ladder).exists():
        load_ladder(ladder)
    return opening(ladder)


def note_disclosure(path: Path, notify: Notify) -> None:
    """Call it once games have been written out. Only a store with shared deals is changed, and only once."""
    with Store.for_hosting(path) as store:
        seasons = store.seasons.undisclosed()
    if not seasons:
        return
    try:
        with Store.for_writing(path) as store:
            for season in seasons:
                store.seasons.disclose(season)
    except MachineError:
        notify(
            "These games have shared deals, and the store cannot be written to. "
            "So versions that are submitted from now on will not be flagged `after_results`."
        )


def games(path: Path, wanted: GameFilter, best: bool, page: int, limit: int) -> GamesResult:
    if best and (wanted.lost or wanted.fault):
        raise BadArgument("highlights cannot be limited to lost games or to games with a fault.")
    with open_store(path) as store:
        if best:
            chosen = highlights(store, wanted)
            rows = tuple(GameRow._of(each.game, each.words) for each in chosen)
            return GamesResult(len(rows), rows, HighlightList(chosen))
        found = list_games(store, wanted, page, limit)
    return GamesResult(found.total, tuple(map(GameRow._of, found.games)), found)


def verify(path: Path, reveal: bool, reporter: Reporter) -> VerifyResult:
    def tell(done: int, total: int) -> None:
        reporter.status(f"Checked {done:,} of {total:,} games", done, max(done, total))

    try:
        with open_store(path, Store.for_verifying) as store:
            found = verify_store(store, tell, reveal=reveal)
            if reveal and found.seeds and not store.entries.closed:
                reporter.notify(
                    "The ladder is not closed, and whoever has the seed can predict all its next deals."
                )
    except DamagedStore as damage:
        raise CheckFailed(str(damage)) from None
    return _verified(found)


def verify_file(file: Path, seed: str, reporter: Reporter) -> VerifyResult:
    from arena.report.replays.files import saved_games  # pydantic is slow to import

    found = verify_saved(
        saved_games(file), seed, lambda done: reporter.status(f"Checked {done:,} games", done)
    )
    if not found.games:
        raise InputError(f"{file} holds no game.")
    return _verified(found)


def _verified(found: Verification) -> VerifyResult:
    return VerifyResult(not found.differences, found.games, found.differences, found)


def export(path: Path, file: Path, *, private: bool) -> int:
    """A table if the file's name ends with .csv, and else replays. Returns how many games were written."""
    count = 0
    with open_store(path) as store, whole_file(file, keep=[path]) as lines:
        if file.suffix.lower() in CSV.suffixes:
            with store.snapshot():
                return write_csv(lines, game_table(store, private=private)) - 1
        for replay in every_replay(store, private=private):
            lines.write(json.dumps(replay) + "\n")
            count += 1
    return count


def stored_game(path: Path, game_id: str, *, private: bool) -> tuple[Record, Origin, Replay]:
    with open_store(path) as store:
        game = store.games.find(game_id)
        return game.record, origin_of(store, game.match), stored_replay(store, game, private=private)


def log_of(path: Path, name: str) -> tuple[Entry, Version, str]:
    with open_store(path) as store:
        entry, number = chosen_bot(store, name)
        version = Version(entry.name, number or entry.playing)
        return entry, version._replace(name=entry.shown), store.logs.read(version)
