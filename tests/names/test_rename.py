import json
import re
import shutil

import pytest

from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from tests.names.contest import FIELD, ladders, untimed
from tests.organiser import EAGER, write_bots
from tests.store.sample import restore
from tests.web.ladders import Visitor

CRASHES = EAGER.replace("return", "return 1 / 0 if self.rng.random() < 0.3 else")
NEW = "Aardvark"
"""It comes first in the alphabet, and Otter does not."""


def with_old_name(value):
    return json.loads(json.dumps(value).replace(NEW, "Otter"))


def figures(contest):
    standings = contest.json("standings")
    standings["head_to_head"] = sorted(with_old_name(standings["head_to_head"]), key=str)
    games = [{key: game[key] for key in game if key != "renamed"} for game in contest.games()]
    return with_old_name(untimed([standings, games, contest.json("games", "--highlights")]))


def every_output(contest, name):
    """Each one's text, with `name` typed wherever a bot can be named."""
    game = contest.json("games", "--bot", name, "--fault")["games"][0]["id"]
    lines = f"""
        standings --head-to-head; standings --json; standings --csv -; standings --markdown
        games --bot {name}@2 --lost; games --against {name} --json; games --voided
        games --highlights --bot {name}
        replay {game}; replay {game} --json; replay {game} --as {NEW} --turn 1
        replay {game} --html -; export - --private
        logs {name} --json; report {name} own; report Heron rival; site site; site hidden --pseudonyms
        run --dry-run; run --dry-run --json; submit --force {name}@1; void {name} --reason again; run
        match {name}@1 {name} --games 2 --ladder ladder.yaml --sandbox process; withdraw {name}; standings
    """
    outputs = {}
    visitor = Visitor(contest.folder / "ladder.yaml")
    for path in ("standings", f"bots/{name}", f"games?bot={name}", f"games/{game}", f"highlights?bot={name}"):
        outputs[f"/api/{path}"] = visitor.ask(f"/api/{path}").text
    for path in ("/", "/head-to-head", "/stages", f"/bots/{name}@2", f"/games?bot={NEW}", f"/games/{game}"):
        outputs[path] = visitor.get(path)
    for line in re.split(r"[;\n]", lines.strip()):
        outputs[line.strip()] = "".join(vars(contest(*line.split())).values())
    for folder in ("own", "rival", "site", "hidden"):
        files = [file for file in (contest.folder / folder).rglob("*") if file.is_file()]
        outputs[folder] = "".join(file.name + file.read_text() for file in files)
        shutil.rmtree(contest.folder / folder)
    return outputs


@pytest.mark.parametrize("typed", [NEW, pytest.param("Otter", marks=pytest.mark.slow)])
def test_every_output_has_the_new_name_and_only_the_match_key_has_the_old(contest, typed):
    stages = [{"format": "round_robin", "advance": 3}, {"format": "knockout"}]
    contest.settings(stages=stages, anchor="Otter", games=6)
    contest.enter("Otter", "Heron", "Sloth")
    contest.enter("Otter", source=CRASHES)
    contest.run()
    contest("void", "Otter", "--reason", "a power cut")
    contest.run("--for", "1h")
    contest("rename", "otter", NEW)
    contest.settings(stages=stages, anchor="Otter", games=8)

    outputs = every_output(contest, typed)

    hidden = outputs.pop("hidden")
    assert NEW not in hidden
    assert "otter" not in hidden.lower()
    assert "rettO" in outputs[f"/bots/{typed}@2"], "its log"
    for where, text in outputs.items():
        assert NEW in text or where in ("report Heron rival", "site site"), where
        assert "otter" not in re.sub(r'"match_key": ?"(\\.|[^"])*"', "", text).lower(), where


@pytest.mark.parametrize("keys", ladders(quick=["gauntlet", "groups, knockout"]))
def test_the_results_and_all_later_games_are_those_of_an_unrenamed_twin(contest, tmp_path, keys):
    contest.move_to(tmp_path / "renamed")
    contest.settings(**keys, games=2)
    contest.enter(*FIELD[: 6 if keys.get("seats") or "stages" in keys else 4])
    contest.run()
    before = figures(contest)
    shutil.copytree(tmp_path / "renamed", tmp_path / "twin")

    contest("rename", "Otter", NEW)

    assert figures(contest) == before
    assert contest.run()["new_games"] == 0
    later = []
    for folder, name in (("renamed", NEW), ("twin", "Otter")):
        contest.move_to(tmp_path / folder)
        contest.settings(**json.loads(json.dumps(keys).replace("Otter", name).replace("12", "16")))
        assert contest.run()["new_games"] > 0
        later.append(figures(contest))
    assert later[0] == later[1]


@pytest.fixture
def played(contest):
    contest.settings()
    contest.enter("Otter", "Heron", "Sloth")
    contest.run()
    return contest


def test_replays_still_verify_and_cannot_have_their_seats_swapped(played):
    played("rename", "Otter", NEW)
    played("verify")
    played("export", "games.jsonl")
    played("verify", "--from", "games.jsonl", "--seed", "7")

    game = next(game for game in played.games() if game["seats"] == [NEW, "Sloth"])
    for seats, renamed in ((["Sloth", NEW], [0]), (["Sloth", NEW], [0, 1]), ([NEW, "Tapir"], [0])):
        (played.folder / "forged.jsonl").write_text(json.dumps(game | {"seats": seats, "renamed": renamed}))
        assert "do not match" in played("verify", "--from", "forged.jsonl", "--seed", "7", code=3).stdout


def test_either_name_reaches_the_same_entry_and_renaming_back_works(played):
    before = played.games()
    played("rename", "Otter", "Stoat")
    assert played.json("rename", "Stoat", NEW) == {"bot": NEW, "was": "Stoat", "finals": []}

    assert f"{NEW} is unchanged" in played.enter("Otter").stdout
    assert f"Submitted {NEW} as version 2" in played.enter(NEW).stdout
    assert "one entrant" in played("submit", "Otter=random", f"{NEW}=random", code=2).stderr
    assert "letter case" in played("submit", f"{NEW.upper()}=random", code=2).stderr
    assert set(played.grades()) == {NEW, "Heron", "Sloth"}
    played("rename", NEW, "OTTER")
    assert "OTTER" in played.grades()
    played("rename", "Otter", "Otter")
    assert played.games() == before


def test_a_name_that_is_taken_or_unfit_is_refused(played):
    played("rename", "Sloth", "Tapir")
    write_bots(played.folder, "Viper")
    played.settings(["Viper"])
    with HostDatabase(played.folder / "ladder.yaml") as host:
        Accounts(host).add("Badger")
    before = played.grades()

    for new, why in {
        " heron": "is taken",
        "TAPIR": "is taken",
        "sloth": "the first name of",
        "viper": "the ladder file has",
        "badger": "is invited",
        "Stoat@2": "looks like a version",
        "(erased 1)": "kept for",
        " ": "empty",
    }.items():
        assert why in played("rename", "Otter", new, code=2).stderr
    assert "is taken" in played("rename", "Badger", "Heron", code=2).stderr
    assert 'Did you mean "Tapir"' in played("rename", "Tapr", NEW, code=2).stderr
    assert "has not played yet" in played("rename", "Viper", NEW, code=2).stderr
    assert played.grades() == before


def test_the_ladder_file_may_list_a_bot_under_its_first_name_or_its_latest(contest):
    def listed_as(name):
        (contest.folder / "ladder.yaml").write_text(
            f"bots: [{name}=./Otter.py, ./Heron.py]\nanchor: {name}\ngames: 2\nsandbox: process"
        )

    write_bots(contest.folder, "Otter", "Heron")
    listed_as("Otter")
    contest.run()
    contest("rename", "Otter", "Stoat")
    for name in ("Otter", "Stoat"):
        listed_as(name)
        result = contest.run()
        assert (result["new_games"], result["anchor"], result["absent"]) == (0, "Stoat", [])

    assert 'its first name, "Otter", there' in contest("rename", "Stoat", NEW, code=2).stderr
    listed_as(NEW)
    contest("rename", "Stoat", NEW)
    assert contest.run()["new_games"] == 0
    assert set(contest.grades()) == {NEW, "Heron"}


def test_finals_follow_the_league(played):
    played.final()
    played.final("top.yaml", "final.yaml")
    (played.folder / "away").mkdir()
    played.final("away/final.yaml", "../ladder.yaml")

    assert played.json("rename", "Otter", NEW)["finals"] == ["final.yaml", "top.yaml"]

    outputs = [played.json("standings", "--ladder", file) for file in ("final.yaml", "top.yaml")]
    outputs += [played.run("away/final.yaml"), played.run("final.yaml"), played.final("later.yaml")]
    assert all(NEW in str(each) and "Otter" not in str(each) for each in outputs)
    assert [each["new_games"] for each in outputs[2:4]] == [0, 0]
    assert "Rename it there" in played("rename", NEW, "Stoat", "--ladder", "final.yaml", code=2).stderr


def test_a_run_takes_up_the_new_name_at_once(contest):
    contest.settings(games=12)
    contest.enter("Heron", "Sloth")
    contest.enter("Otter", source=CRASHES)
    contest.after_games(0, lambda: contest("rename", "Otter", NEW))

    result = contest.run()

    assert f"{NEW} crashed" in result["notices"]
    assert "otter" not in str(result).lower()
    assert result["games"] == 36


def test_an_invited_entrant_with_no_bot_keeps_the_token(played):
    with HostDatabase(played.folder / "ladder.yaml") as host:
        accounts = Accounts(host)
        token = accounts.new_token(accounts.add("Badger"))
        played("rename", "badger", NEW)
        assert accounts.with_token(token).name == NEW


def test_a_store_of_format_1_can_be_renamed_in(organiser):
    restore(1, organiser.folder)
    before = organiser.grades()

    organiser("rename", "careless", NEW)

    assert organiser.grades()[NEW] == before["careless"] | {"name": NEW}
    organiser("verify")
    assert organiser.run()["new_games"] == 0
