"""From a course system's export to grades, with the real commands and real bots."""

import csv

import pytest

from benchmarks._class import write_export

GAMES = 6
LADDER = f"""\
format: {{kind: gauntlet, against: [random]}}
games: {GAMES}
sandbox: process
"""


@pytest.mark.slow
def test_three_commands_turn_sixty_entries_into_sixty_rows(arena, tmp_path):
    students = write_export(tmp_path / "export", strategies=5)
    (tmp_path / "ladder.yaml").write_text(LADDER)

    submitted = arena("submit", *sorted(tmp_path.glob("export/*/bot.zip")), code=3)
    arena("run", "--workers", 1)
    arena("standings", "--csv", "grades.csv")

    assert "60 entries: 55 submitted, 5 refused" in submitted.stdout
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    by_name = {row["name"]: row for row in rows}
    assert len(rows) == len(by_name) == 60
    for student in students:
        row = by_name["'" * student.name.startswith("=") + student.entrant]
        facts = [row[column] for column in ("status", "version", "games", "faults")]
        if student.refusal:
            assert facts == ["refused", "", "0", "0"]
            assert student.refusal in row["reason"]
            assert row["rank"] == row["vs_random_win_rate"] == ""
        else:
            assert (facts, row["reason"]) == (["active", "1", str(GAMES), "0"], "")
            assert float(row["vs_random_win_rate"]) == round(int(row["wins"]) / GAMES, 4)
            assert 1 <= int(row["rank"]) <= 55
