from datetime import UTC, datetime
from pathlib import Path

import pytest

from arena.config.bots import ListedBot, Qualifiers
from arena.config.ladder import LadderConfig, load_ladder
from arena.config.settings import ContainerOptions, Limits, Settings
from arena.config.stages import Stage
from arena.errors import InputError
from arena_sdk.engine import Penalties, Rules

DEFAULTS = """
rules: official
seats: 2
format: round_robin
games: 1000
sandbox: auto
seed: null
limits:
  {move_time: 100ms, time_bank: 1s, start_time: 20s, memory: 512MiB, cpus: 1, processes: 64, tables: 256}
penalties: {illegal: draw 2, timeout: draw 2, crash: forfeit, strikes: 3}
"""


@pytest.mark.parametrize("text", ["", "# only a note", "---\n", "bots:\nlimits:\nrules:", DEFAULTS])
def test_every_key_is_optional(load, text):
    assert load(text) == LadderConfig(Path("ladder.yaml"))


def test_every_key_is_read(load):
    ladder = load("""
        name: Spring cup
        bots: [random, {name: Ann, bot: ./a.zip, team: red}, {from: league.yaml, top: 8}]
        rules: {preset: party, target: 500}
        seats: 4
        format: {kind: continuous, cap: 5000, until: 2031-05-31 18:00 UTC}
        games: 200
        sandbox: docker
        seed: 007
        anchor: random
        teammates_meet: yes
        limits: {move_time: 1s, time_bank: 0, start_time: 1m, memory: 1G, cpus: 0.5, processes: 8, tables: 1}
        penalties: {illegal: forfeit, timeout: draw 4, crash: draw 1, strikes: 9}
        allow_dockerfiles: true
        base_image: python:3.12-slim
        runtime: runsc
        package_index: https://wheels.example/simple
        keep_standings: yes
    """)
    assert ladder == LadderConfig(
        Path("ladder.yaml"),
        "Spring cup",
        (
            ListedBot("random", "random", place="ladder.yaml:3"),
            ListedBot("Ann", "./a.zip", "red", "ladder.yaml:3"),
            Qualifiers("league.yaml", 8, "ladder.yaml:3"),
        ),
        Settings(
            Rules.preset("party", target=500),
            4,
            Limits(1, 0, 60, 2**30, 0.5, 8, 1),
            Penalties(illegal="forfeit", timeout="draw 4", crash="draw 1", strikes=9),
        ),
        (Stage("continuous", 200, cap=5000, until=datetime(2031, 5, 31, 18, tzinfo=UTC)),),
        "docker",
        "007",
        "random",
        True,
        "current",
        ContainerOptions("python:3.12-slim", "runsc", "https://wheels.example/simple", True),
    )


def test_a_stage_takes_the_ladders_games_unless_it_has_its_own(load):
    ladder = load("games: 50\nstages: [{groups: 12, advance: 32}, swiss, {format: knockout, games: 7}]")
    assert ladder.stages == (Stage(games=50, groups=12, advance=32), Stage("swiss", 50), Stage("knockout", 7))


@pytest.mark.parametrize(
    ("written", "name", "bot"),
    [
        ("./bots/eager.py", "eager", "./bots/eager.py"),
        ("eager/bot.py", "eager", "eager/bot.py"),
        ("eager/", "eager", "eager/"),
        ("Eager.TAR.GZ", "Eager", "Eager.TAR.GZ"),
        (r"bots\my bot.zip", "my bot", "bots/my bot.zip"),
        ("Ann = ./a.zip", "Ann", "./a.zip"),
        ("./a=b.zip", "a=b", "./a=b.zip"),
        ("{name: No, bot: 2026}", "No", "2026"),
        ("{name: e\u0301  සිංහල, bot: a}", "é සිංහල", "a"),
        ("{name: old, bot: mine@2}", "old", "mine@2"),
    ],
)
def test_how_a_bot_is_named(load, written, name, bot):
    (entry,) = load(f"bots:\n- {written}").bots
    assert (entry.name, entry.bot) == (name, bot)


def test_a_gauntlets_opponents_join_the_bots_once(load):
    ladder = load("bots: [random, ./mine]\nformat: {kind: gauntlet, against: [Random, tactician]}")
    assert [(bot.name, bot.reference) for bot in ladder.bots] == [
        ("random", False),
        ("mine", False),
        ("tactician", True),
    ]


def test_the_seed_is_not_in_a_traceback(load):
    assert "hunter2" not in repr(load("seed: hunter2"))


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("limits:\n  move_tiem: 1s", 2, 'unknown key "move_tiem". Did you mean "move_time"?'),
        ("name: a\nmove_time: 1s", 2, 'belongs under "limits"'),
        ("stacking: same", 1, 'belongs under "rules"'),
        ("stages: [{format: swiss, rounds: 3}]", 1, 'belongs under "format"'),
        ("stages: [{games: 1,000}]", 1, "a comma ends a value"),
        ("zzz: 1", 1, "Choose from: name, bots"),
        ("- random", 1, '"key: value"'),
        ("seats: 11", 1, "from 2 to 10"),
        ("games: 0", 1, "from 1 to"),
        ("games: 1.000", 1, "whole number"),
        ("games: [1]", 1, "not a list"),
        ("sandbox: dokcer", 1, 'Did you mean "docker"?'),
        ("teammates_meet: maybe", 1, "true or false"),
        ("name: " + "x" * 201, 1, "at most 200 characters"),
        ("limits: {move_time: 100}", 1, "needs a unit, as in 100ms"),
        ("limits: {memory: 512}", 1, "needs a unit, as in 512MiB"),
        ("limits: {memory: 1KiB}", 1, "from 16MiB"),
        ("limits: {move_time: -1s}", 1, "not a length of time"),
        ("limits: {cpus: .nan}", 1, "not a number"),
        ("penalties:\n  strikes: 3\n  illegal: jail", 3, "forfeit"),
        ("base_image: 'a b'", 1, "such as python:3.12-slim"),
        ("package_index: --pre", 1, "URL"),
        ("format: swis", 1, 'Did you mean "swiss"?'),
        ("format: {rounds: 3}", 1, 'no "kind"'),
        ("format: gauntlet", 1, "needs opponents"),
        ("format:\n  kind: knockout\n  rounds: 3", 3, "an option of swiss"),
        ("format: {kind: continuous, until: 01/02/2031}", 1, "year first"),
        ("stages: [swiss]\nformat: swiss", 2, 'Remove "format"'),
        ("stages: []", 1, "1 to 20 stages"),
        ("stages:\n- format: swiss\n  advance: 4", 3, "nowhere to advance"),
        ("seats: 4\nstages:\n- advance: 3\n- knockout", 3, "at least 4 bots"),
        ("stages: [{format: {kind: gauntlet, against: a}, groups: 2}]", 1, "no groups"),
        ("bots: random, tactician", 1, "[random, tactician]"),
        ("bots:\n- a/x.py\n- b/X.py", 3, 'two bots are named "X"'),
        ("bots:\n- name: Ann", 2, 'no "bot"'),
        ("bots:\n- random\n-", 3, "empty"),
        ("bots: [{name: a@2, bot: a}]", 1, "looks like a version"),
        ('bots: [{name: "a\\e[2J", bot: a}]', 1, "control character"),
        ("bots: [{from: a.yaml}]", 1, 'use "from" and "top" together'),
        (f"bots: {list(range(1001))}", 1, "the limit is 1,000"),
        ("bots: [./a/x]\nformat: {kind: gauntlet, against: [./b/x]}", 2, "is taken by ./a/x"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_has_the_line_and_the_reason(refusal, text, line, reason):
    message = refusal(text)
    assert message.startswith(f"ladder.yaml:{line}: ")
    assert reason in message


def test_a_missing_file_points_to_init_or_to_a_near_name(tmp_path):
    with pytest.raises(InputError, match="arena init"):
        load_ladder(tmp_path / "ladder.yaml")
    (tmp_path / "ladder.yaml.txt").touch()
    with pytest.raises(InputError, match=r"Did you mean .*ladder\.yaml\.txt"):
        load_ladder(tmp_path / "ladder.yaml")
    with pytest.raises(InputError, match="is a folder"):
        load_ladder(tmp_path)
