"""`arena report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice
from arena.cli.options import DEFAULT_LADDER, LadderOption, SeasonOption

if TYPE_CHECKING:
    from arena.report.appeal import Appeal
    from arena.store.store import Store

app = typer.Typer()


@app.command()
def report(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An entrant, even a refused one.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write what one entrant alone may see, to answer an appeal.

    It has their submissions, results, logs and faults with replays, and nothing private of anyone else's.
    """
    from arena.cli.output import whole_folder
    from arena.config.ladder import load_ladder
    from arena.report.appeal import appeal
    from arena.report.ladder import ladder_standings
    from arena.store.store import Store

    written = load_ladder(ladder)
    with Store.for_reading(ladder) as store, store.snapshot():
        found = appeal(store, ladder_standings(written, store, season), name)
        with whole_folder(folder) as draft:
            _write_summary(store, found, draft)
            _write_games(store, found, draft)
    notice(f"Wrote the report for {found.entry.name}. Start with {folder / 'README.md'}.")


def _write_summary(store: "Store", found: "Appeal", folder: Path) -> None:
    import json

    from arena.report.appeal import own_logs
    from arena.report.appeal_text import appeal_text
    from arena.report.sheets import write_csv

    logs = {f"version-{number}.log": log for number, log in own_logs(store, found.entry)}
    texts = {
        "README.md": appeal_text(found, logs),
        "report.json": json.dumps(found.to_json(), indent=1),
        **logs,
    }
    for file, text in texts.items():
        (folder / file).write_text(text, encoding="utf-8")
    if faults := [fault.to_json() for fault in found.faults]:
        with (folder / "faults.csv").open("w", encoding="utf-8", newline="") as stream:
            write_csv(stream, [list(faults[0]), *(list(fault.values()) for fault in faults)])


def _write_games(store: "Store", found: "Appeal", folder: Path) -> None:
    import json

    from arena.report.appeal import own_replay
    from arena.report.appeal_text import FAULTS_SHOWN
    from arena.web.viewer import replay_page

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
                (folder / "replays" / f"{game}.html").write_text(replay_page(replay), encoding="utf-8")
