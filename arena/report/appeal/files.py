"""An entrant's report, as the files of a folder."""

import json
from collections.abc import Callable
from pathlib import Path

from arena.record.replay import Replay
from arena.report.appeal.appeal import Appeal, own_logs, own_replay
from arena.report.appeal.text import FAULTS_SHOWN, appeal_text
from arena.report.sheets import write_csv
from arena.store.store import Store


def write_appeal(store: Store, found: Appeal, folder: Path, page_of: Callable[[Replay], str]) -> None:
    _write_games(store, found, folder, page_of)
    logs = {f"version-{number}.log": log for number, log in own_logs(store, found.entry)}
    texts = {
        "README.md": appeal_text(found, logs),
        "report.json": json.dumps(found.to_dict(), indent=1),
        **logs,
    }
    for file, text in texts.items():
        (folder / file).write_text(text, encoding="utf-8")
    if faults := [fault.to_dict() for fault in found.faults]:
        with (folder / "faults.csv").open("w", encoding="utf-8", newline="") as stream:
            write_csv(stream, [list(faults[0]), *(list(fault.values()) for fault in faults)])


def _write_games(store: Store, found: Appeal, folder: Path, page_of: Callable[[Replay], str]) -> None:
    faulty, lost = [fault.game for fault in found.faults], [game.id for game in found.losses]
    named = {*faulty[:FAULTS_SHOWN], *lost}
    if not named:
        return
    (folder / "replays").mkdir()
    with (folder / "replays.jsonl").open("w", encoding="utf-8") as lines:
        for game in dict.fromkeys(faulty + lost):
            replay = own_replay(store, game, found.entry)
            lines.write(json.dumps(replay) + "\n")
            if game in named:
                (folder / "replays" / f"{game}.html").write_text(page_of(replay), encoding="utf-8")
