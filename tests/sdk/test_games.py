"""Games in one process, and the hooks that they call."""

import sys
from collections import Counter

import pytest

from arena_sdk import Bot, IllegalMove, Move, Rules
from arena_sdk.testing import Score, load_bot, play_games


class First(Bot):
    def play(self, turn):
        return turn.legal[0]


def test_hooks_run_in_order_with_one_instance_for_each_game_of_many_rounds():
    loads, games = [], []

    class Hooked(First):
        @classmethod
        def on_load(cls):
            loads.append(len(games))

        def __init__(self):
            self.calls = ["init"]

        def on_start(self, start):
            self.calls.append("start")
            self.start = start

        def play(self, turn):
            self.calls.append("play")
            return super().play(turn)

        def on_end(self, result):
            games.append((self.calls, self.start, result))

    rules = Rules(target=300)
    mine, *_ = play_games([Hooked, "random", "random"], games=6, rules=rules)
    load_bot(Hooked)

    assert loads == [0]
    assert Counter(start.seat for _, start, _ in games) == {0: 2, 1: 2, 2: 2}
    assert sum(result.won for _, _, result in games) == mine.wins
    for calls, start, result in games:
        assert (calls[:2], set(calls[2:])) == (["init", "start"], {"play"})
        assert (start.seats, start.rules, result.seat) == (3, rules, start.seat)
        assert result.scores[result.winner] >= 300
        assert result.places[result.winner] == 1
        assert sum(event.points for event in result.history if event.kind == "score") == sum(result.scores)


def test_play_many_gets_whole_batches_on_the_sum_of_their_clocks_and_plays_the_same_games():
    batches = []

    class Together(Bot):
        @classmethod
        def play_many(cls, turns):
            batches.append((len(turns), len({id(turn.bot) for turn in turns}), turns[0].time_left))
            return [turn.bot.rng.choice(turn.plays) if turn.plays else turn.default for turn in turns]

    together, _ = play_games([Together, "tactician"], games=40, move_time=100)
    assert together.wins == play_games(["random", "tactician"], games=40)[0].wins
    assert max(batches)[0] > 10
    assert all(turns == bots and 100 * turns >= left > 100 * turns - 50 for turns, bots, left in batches)


def test_play_many_must_answer_every_turn():
    class Short(Bot):
        @classmethod
        def play_many(cls, turns):
            return []

    with pytest.raises(ValueError, match="returned 0 moves for"):
        play_games([Short, "random"], games=4)


def test_a_bot_with_no_play_is_told_what_to_write():
    with pytest.raises(NotImplementedError, match="must have a method play"):
        play_games([type("Empty", (Bot,), {}), "random"], games=1)


@pytest.mark.parametrize("calls_uno", [True, False])
def test_uno_is_called_for_a_bot_unless_it_says_otherwise(calls_uno):
    missed = []

    class Forgetful(First):
        def on_end(self, result):
            missed.extend(event for event in result.history if event.kind == "missed_uno")

    Forgetful.calls_uno = calls_uno
    play_games([Forgetful, "random"], games=10)
    assert bool(missed) != calls_uno


def test_the_seed_decides_the_games():
    wins = [[score.wins for score in play_games(["random"] * 4, 60, seed=seed)] for seed in (1, 1, 2)]
    assert wins[0] == wins[1] != wins[2]
    assert sum(wins[0]) == 60


def test_an_illegal_move_is_raised_with_the_position_and_the_rule():
    class Stubborn(Bot):
        def play(self, turn):
            return Move.parse("accept")

    with pytest.raises(IllegalMove, match=r"Stubborn at <Turn seat=.*accept is not legal: on its turn"):
        play_games([Stubborn, First], games=1)


def test_two_versions_of_a_bot_each_get_their_own_files(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    source = "import own_model\nfrom arena_sdk import Bot\nclass Mine(Bot):\n    version = own_model.VERSION"
    for version in ("old", "new"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "own_model.py").write_text(f"VERSION = {version!r}")
        (tmp_path / version / "bot.py").write_text(source)
    assert load_bot(tmp_path / "old") is load_bot(str(tmp_path / "old/bot.py"))
    assert [load_bot(tmp_path / version).version for version in ("old", "new")] == ["old", "new"]


def test_a_score_names_its_bot_as_it_was_given():
    assert [score.bot for score in play_games([First, "random"], games=1)] == ["First", "random"]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((["random", "tactican"],), FileNotFoundError, "the example bots are .*tactician"),
        ((["random", First()],), TypeError, r"MyBot, not MyBot\(\)"),
        (("random",), TypeError, "must be a list"),
        ((["random"],), ValueError, "2 to 10 seats"),
        ((["random", "random"], 0), ValueError, "at least 1"),
    ],
)
def test_a_mistaken_call_is_explained(arguments, error, message):
    with pytest.raises(error, match=message):
        play_games(*arguments)


def test_a_score_has_its_margin():
    assert str(Score("Ann", 550, 1000)) == "Ann won 55.0% ± 3.1% of 1,000 games"
