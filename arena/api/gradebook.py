"""The use case of `arena marks`."""

from pathlib import Path

from arena.config.ladder import load_ladder
from arena.entries.gradebook.reading import read_sheet
from arena.errors import InputError
from arena.report.files import whole_file
from arena.report.gradebook import Filled, Wishes, fill
from arena.report.standings.marks import marks
from arena.report.suffixes import CSV, check_suffix
from arena.store.store import Store
from arena.text import Notify


def write_marks(
    path: Path, out: Path, gradebook: Path, wishes: Wishes, season: int | None, notify: Notify
) -> Filled:
    ladder = load_ladder(path)
    if not ladder.marks:
        raise InputError(
            f'{path} has no "marks", which say what earns points. Add some, such as: '
            "marks: [{points: 20}, {against: random, win_rate: 55%, points: 80}]"
        )
    sheet = read_sheet(gradebook, notify)
    check_suffix(out, CSV)
    if out.exists() and out.samefile(gradebook):
        raise InputError(
            f"{out} is the sheet that you downloaded, so it is not overwritten. Give another name."
        )
    with Store.for_reading(path) as store, store.snapshot():
        entries, earned = store.entries.all(), marks(ladder, store, season)
    if not earned:
        raise InputError(f"{path} has no entry yet. Submit the course's export first.")
    filled = fill(sheet, entries, earned, wishes)
    with whole_file(out, keep=[path]) as stream:
        stream.buffer.write(filled.data)
    return filled
