import re

import pytest

from arena import api
from arena_sdk import Bot
from tests.organiser import write_bots

PAIR = ["a.py", "b.py"]
IN_PROCESS = {"sandbox": "process"}


@pytest.fixture
def ladder(organiser):
    organiser.ladder(["a", "b"])
    write_bots(organiser.folder, "c")
    return api.Ladder()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: api.match("a.py"), "2 to 10 bots, not 1"),
        (lambda _: api.match(None), "name or a path, not None"),
        (lambda _: api.match([Bot, Bot]), "play_games"),
        (lambda _: api.match(["a.py", "nobody"]), 'no bot "nobody"'),
        (lambda _: api.match(["a.py", "b@2"]), "has no stored bots"),
        (lambda _: api.match(PAIR, games=0), "games must be a whole number from 1 to 1,000,000,000, not 0"),
        (lambda _: api.match(PAIR, games=2.5), "games must be"),
        (lambda _: api.match(PAIR, games=True), "games must be"),
        (lambda _: api.match(PAIR, workers=10**6), "workers must be"),
        (lambda _: api.match(PAIR, seed=" "), "seed must be 1 to 200"),
        (lambda _: api.match(PAIR, seed=b"7"), "seed must be a string"),
        (lambda _: api.match(PAIR, sandbox="chroot"), "sandbox must be auto, docker or process"),
        (lambda _: api.match(PAIR, rules={"stack": "same"}), 'rules: unknown key "stack"'),
        (lambda _: api.match(PAIR, rules={"stacking": object()}), "rules must be"),
        (lambda _: api.match(PAIR, limits={"move_time": 1}), "limits: move_time"),
        (lambda _: api.match(PAIR, ladder="other.yaml"), "other.yaml: there is no such file"),
        (lambda _: api.match(PAIR, ladder="a\0"), "ladder must be a path"),
        (lambda _: api.match(PAIR, replays="a.py", **IN_PROCESS), "not overwritten"),
        (lambda _: api.match(PAIR, debug=True, workers=2), "debug plays one game at a time"),
        (lambda _: api.match(PAIR, progress=True), "progress must be a function"),
        (lambda _: api.compare(*PAIR, margin=99), "margin must be 0 to 50"),
        (lambda _: api.compare(*PAIR, max_games=-1), "max_games must be"),
        (lambda _: api.compare(*PAIR, seats=0), "seats must be"),
        (lambda _: api.compare(*PAIR, seats=2, against="c.py"), "seats must be 3 or more"),
        (lambda _: api.compare(*PAIR, against=["c.py"] * 9), "against takes at most 8"),
        (lambda _: api.compare(*PAIR, state="."), "state: . is not a file"),
        (lambda _: api.compare(*PAIR, state="a.py"), "a.py is damaged"),
        (lambda _: api.compare(*PAIR, cluster="nowhere"), 'cluster: "nowhere"'),
        (lambda _: api.check("nobody"), 'no bot "nobody"'),
        (lambda _: api.Ladder("other.yaml").games(), "other.yaml: there is no such file"),
        (lambda ladder: ladder.submit(), "name a bot"),
        (lambda ladder: ladder.submit("ladder.yaml"), "a bot is a .py file"),
        (lambda ladder: ladder.submit("c.py", name="A"), "already has a bot"),
        (lambda ladder: ladder.submit("c.py", name=7), "name must be a string"),
        (lambda ladder: ladder.submit(["c.py", "random"], name="d"), "name is for one bot"),
        (lambda ladder: ladder.submit(["c.py", "c=random"]), "given twice"),
        (lambda ladder: ladder.withdraw("nobody"), 'named "nobody"'),
        (lambda ladder: ladder.run(for_="soon"), 'for_: "soon"'),
        (lambda ladder: ladder.run(for_=float("nan")), "for_ must be a positive"),
        (lambda ladder: ladder.run(workers=1, cluster="localhost:1"), "workers counts processes"),
        (lambda ladder: ladder.standings(season="1"), "season must be"),
        (lambda ladder: ladder.games(lost=True), "name the bot"),
        (lambda ladder: ladder.games(page=0), "page must be a whole number from 1 up"),
        (lambda ladder: ladder.games(highlights=True, fault=True), "highlights cannot"),
    ],
)
def test_bad_input_is_an_input_error_that_names_its_cause_and_no_flag(ladder, call, words, capfd):
    with pytest.raises(api.InputError, match=re.escape(words)) as failure:
        call(ladder)
    assert "--" not in str(failure.value)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("match a.py b.py --rules nonsense", "error: --rules: unknown preset"),
        ("match a.py b.py --limits cpus:x", "error: --limits: "),
        ("run --for 0s", "error: --for: "),
        ("submit c.py --name A", "--name sets the name."),
        ("run other.yaml", "name it with --ladder."),
    ],
)
def test_the_cli_adds_the_flags(ladder, organiser, command, words):
    assert words in organiser(*command.split(), code=2).stderr


def test_only_the_cli_names_the_flag_that_does_without_docker(ladder, organiser, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{organiser.folder}/none.sock")
    with pytest.raises(api.MachineError, match="Docker does not answer") as failure:
        api.match(PAIR)
    assert "--" not in str(failure.value)
    assert "--sandbox process" in organiser("match", *PAIR, code=1).stderr


def test_only_the_cli_names_the_flag_that_opens_a_closed_ladder(ladder, organiser):
    organiser("close")
    with pytest.raises(api.InputError, match=r"is closed to submissions\.$"):
        ladder.submit("c.py")
    assert "arena close --undo" in organiser("submit", "c.py", code=2).stderr


def test_a_failure_of_the_system_is_a_machine_error(ladder, organiser):
    (organiser.folder / ".arena").write_text("a file, where the store's folder belongs")
    with pytest.raises(api.MachineError, match=r"^\.arena: "):
        ladder.run()


def test_a_comparison_with_a_bot_that_cannot_play_raises_unless_that_is_the_check(organiser):
    write_bots(organiser.folder, "a")
    write_bots(organiser.folder, "b", habit="never starts")
    for bots, check in ((PAIR, False), (PAIR, True), (PAIR[::-1], False)):
        with pytest.raises(api.InputError, match=r"b cannot play\. it did not start"):
            api.compare(*bots, check=check, **IN_PROCESS)
    assert api.compare(*PAIR[::-1], check=True, **IN_PROCESS).passed is False


def test_a_store_that_cannot_be_read_fails_verification(ladder, organiser):
    ladder.run()
    (organiser.folder / ".arena/ladder.yaml.sqlite").write_text("not a database" * 99)
    with pytest.raises(api.CheckFailed, match="is damaged"):
        ladder.verify()
