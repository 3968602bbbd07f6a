"""A league, its close, a final and an appeal, with the real commands and real bots."""

import json

import pytest

BOT = """\
from arena_sdk import Bot

print("{name} says {name}-log-secret")  # {name}-source-secret

class Entrant(Bot):
    def play(self, turn):
        if {fails} and len(turn.hand) == 2:
            raise KeyError("{name}-error-secret")
        return turn.plays[0] if turn.plays and {tries} else turn.default
"""
HABITS = {"otter": (False, True), "heron": (True, True), "sloth": (False, False)}
TERMS = "games: 30\nsandbox: process\nlimits: {move_time: 10s}\n"


@pytest.mark.slow
def test_a_league_a_final_and_an_appeal(arena, tmp_path):
    def run(ladder):
        return json.loads(arena("run", ladder, "--json", "--workers", "1").stdout)

    for name, (fails, tries) in HABITS.items():
        (tmp_path / f"{name}.py").write_text(BOT.format(name=name, fails=fails, tries=tries))
    (tmp_path / "ladder.yaml").write_text(f"{TERMS}format: {{kind: continuous, cap: 120}}\nseed: league")
    (tmp_path / "final.yaml").write_text(f"{TERMS}format: knockout\nbots: [{{from: ladder.yaml, top: 2}}]")

    arena("submit", "sloth.py", "heron.py", "otter.py", "--force")
    arena("close")
    arena("submit", "otter.py", "--name", "late", code=2)
    league = run("ladder.yaml")
    assert [row["bot"] for row in league["standings"]] == ["otter", "sloth", "heron"]

    final = run("final.yaml")
    assert [row["bot"] for row in final["standings"]] == ["otter", "sloth"]
    assert final["seed_hash"] != league["seed_hash"]

    arena("report", "heron", "for-heron")
    report = "".join(path.read_text() for path in (tmp_path / "for-heron").rglob("*") if path.is_file())
    assert "heron-log-secret" in report
    assert "heron-error-secret" in report
    assert "otter" in report
    assert [
        kind for kind in ("log", "source") for bot in ("otter", "sloth") if f"{bot}-{kind}" in report
    ] == []

    arena("void", "sloth", "--reason", "The machine was overloaded", "--ladder", "final.yaml")
    again = run("final.yaml")
    assert (again["new_games"], again["stages"]) == (30, final["stages"])
    assert any("The machine was overloaded" in remark for remark in again["remarks"])
