"""A course system's export of sixty entries, some of them broken, with what should become of each."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

ENTRIES = 60

BOT = """\
from arena_sdk import Bot

class Student(Bot):
    def play(self, turn):
        {body}
"""
HEURISTIC = "return max(turn.plays, key=lambda move: move.code * {0} % 101) if turn.plays else turn.default"


class Student(NamedTuple):
    name: str
    number: str
    refusal: str = ""
    """Words that the reason must hold."""

    @property
    def entrant(self) -> str:
        return f"{self.name}_{self.number}"


def zipped(files: dict[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def zipped_bot(body: str) -> bytes:
    return zipped({"my bot/bot.py": BOT.format(body=body)})


def write_export(folder: Path, strategies: int = ENTRIES) -> list[Student]:
    """The working bots have this many different sources among them."""
    sound = [zipped_bot(HEURISTIC.format(1 + at % strategies)) for at in range(ENTRIES)]
    odd = [
        ("Syntax Error", zipped_bot("return ("), "syntax error"),
        ("Endless Loop", zipped_bot("while True: pass"), "hung"),
        ("No Bot", zipped({"essay.txt": "It is nearly done."}), "no bot.py"),
        ("Two Bots", zipped({"one.zip": sound[0], "other.zip": sound[1]}), "holds 2 bots"),
        ("Empty File", b"", "the file is empty"),
        ("නිමල් පෙරේරා", sound[1], ""),
        ("=SUM(1;2)", sound[2], ""),
        ("Same Name", sound[3], ""),
        ("Same Name", sound[4], ""),
    ]
    plain = [(f"Student {at}", sound[at], "") for at in range(len(odd), ENTRIES)]
    students = []
    for at, (name, content, refusal) in enumerate(odd + plain):
        student = Student(name, f"{at:06}", refusal)
        own = folder / f"{student.entrant}_assignsubmission_file"
        own.mkdir(parents=True)
        (own / "bot.zip").write_bytes(content)
        students.append(student)
    return students
