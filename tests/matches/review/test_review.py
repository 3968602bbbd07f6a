"""`arena review` and `api.review`, with real bots."""

import json
import shlex

import pytest

from arena import api
from arena.execution import setbacks
from arena.referee.review.habits import Habit
from arena.report.review import _WORDS
from tests.execution.dask_cluster import Cluster
from tests.sandbox.servers import Index, as_pips_own, replying

QUICK = {"sandbox": "process", "workers": 1, "seed": "s"}
FLAGS = ("--sandbox", "process", "--workers", 1, "--seed", "s")
HEAD = "import os\nfrom arena_sdk import Bot\n\nclass Mine(Bot):\n"
IDLE = """
    laziness = 0.5

    def play(self, turn):
        lazy = turn.decision == "turn" and self.rng.random() < self.laziness
        return turn.plays[0] if turn.plays and not lazy else turn.default
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, body):
        (tmp_path / name).write_text(HEAD + body, encoding="utf-8")
        return name

    return write


@pytest.fixture
def idle(write):
    write("busy.py", IDLE.replace("0.5", "0"))
    return write("idle.py", IDLE)


def test_the_planted_habit_comes_first_and_its_example_opens(arena, idle):
    done = arena(
        "review", idle, "--against", "random", "--reference", "busy.py", "--games", 100, "--json", *FLAGS
    )
    result = json.loads(done.stdout)
    (habit,) = result["habits"]
    assert (habit["decision"], habit["played"], habit["instead"]) == ("turn", "draw", "number")
    assert 0 < habit["cost_low"] < habit["cost"] < habit["cost_high"]
    own, other = result["style"]
    assert (own["bot"], other["bot"], other["draws_by_choice"]) == ("idle", "random", 0)
    assert own["draws_by_choice"] == pytest.approx(0.5, abs=0.05)
    example = habit["examples"][0]
    shown = arena(*shlex.split(example["command"])[1:]).stdout
    assert example["decisive"]
    assert example["instead"] in next(line for line in shown.splitlines() if "legal" in line)


def test_a_bot_that_agrees_with_the_reference_is_told_so(idle):
    result = api.review(idle, set={"laziness": 0}, against="random", reference="busy.py", games=20, **QUICK)
    assert (result.habits, result.to_dict()["reruns"]) == ((), 0)
    assert repr(result) == "idle and busy never disagreed, in 20 games."


@pytest.mark.slow
def test_no_bot_that_could_remember_sees_a_deal_twice(write):
    body = """
    seen = set()

    def on_start(self, start):
        if (seed := self.rng.random()) in self.seen:
            raise RuntimeError("seen before")
        self.seen.add(seed)

    def play(self, turn):
        return self.rng.choice(turn.legal if self.rng.random() < {} else turn.plays or turn.legal)
    """
    bot, opponent, reference = (write(f"bot{at}.py", body.format(at / 3)) for at in range(3))
    notices = []
    result = api.review(
        bot, against=opponent, reference=reference, games=40, progress=notices.append, **QUICK
    )
    assert result.to_dict()["reruns"] > 60
    assert result.to_dict()["warnings"] == []
    assert not any("seen before" in notice.message for notice in notices)


def test_the_report_shows_the_style_the_habits_and_the_commands(arena):
    bots = "random", "--against", "tactician", "random", "--reference", "tactician", "--seats", 4
    shown = arena("review", *bots, "--games", 12, *FLAGS).stdout
    for words in ("Challenges that succeeded", "Plays a wild card that tactician keeps", "95% interval"):
        assert words in shown
    assert shown.splitlines()[2].split() == ["random-1", "tactician", "random-2"]


def test_every_habit_has_words():
    assert set(_WORDS) == set(Habit)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"against": ["random"] * 10}, "against takes 1 to 9 bots, not 10"),
        ({"against": ["random"] * 2, "seats": 2}, "seats must be 3 or more"),
        ({"games": 0}, "games must be a whole number"),
        ({"reference": "absent.py"}, "absent.py"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(api.InputError, match=words):
        api.review("random", **QUICK, **arguments)


@pytest.mark.parametrize(
    ("role", "body", "words"),
    [
        ("reference", "    def play(self, turn): 1 / 0", "the reference broken gave no legal move at most"),
        pytest.param(
            "reference",
            "    def play(self, turn): os._exit(1)",
            "the reference broken cannot play: It hung or died 5 times",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "reference", "    import absent", "the reference broken cannot play", marks=pytest.mark.slow
        ),
        pytest.param(
            "against", "    import absent", "(?s)^broken cannot play.*absent", marks=pytest.mark.slow
        ),
    ],
)
def test_a_bot_that_cannot_play_ends_the_review(write, role, body, words):
    bots = {"against": "random", "reference": "random", role: write("broken.py", body)}
    with pytest.raises(api.InputError, match=words):
        api.review("tactician", games=10, **bots, **QUICK)


@pytest.mark.slow
def test_a_bot_that_counts_on_its_own_moves_gets_a_warning(write):
    body = """
    last = None

    def play(self, turn):
        own = [event for event in turn.events if event.kind == "play" and event.seat == turn.seat]
        assert not (self.last and self.last.card) or own[0].card == self.last.card
        self.last = turn.legal[0]
        return self.last
    """
    result = api.review(write("trusting.py", body), reference="tactician", games=30, **QUICK).to_dict()
    assert result["style"][0]["faults_a_game"] == 0
    assert "once its moves were replaced" in result["warnings"][0]


@pytest.mark.slow
@pytest.mark.docker
def test_without_the_package_index_it_says_how_to_do_without_champion(tmp_path, monkeypatch):
    monkeypatch.setattr(setbacks, "TRIES", 1)
    with as_pips_own(Index(tmp_path / "index"), monkeypatch) as index:
        index.pages = replying(503)
        with pytest.raises(api.MachineError, match="the reference champion cannot be built") as caught:
            api.review("random", games=10, **QUICK)
    assert "--reference" in caught.value.advice


@pytest.mark.slow
def test_a_seed_gives_the_same_review_on_any_workers(tmp_path):
    asked = {
        "against": "tactician",
        "reference": "strategist",
        "games": 750,
        "seed": "s",
        "sandbox": "process",
    }
    alone = api.review("random", workers=1, **asked)
    with Cluster(tmp_path) as cluster:
        cluster.add_worker("--nthreads", "2")
        cluster.await_workers()
        assert api.review("random", cluster=cluster.address, **asked) == alone
