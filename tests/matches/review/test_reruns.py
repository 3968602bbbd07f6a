"""A review's blocks, on a real worker."""

from dataclasses import replace

import pytest

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.settings import Limits, Settings
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.record.packing import unpack_events
from arena.record.turns import turns_of
from arena.referee.review.habits import Habit
from arena.referee.review.notes import Rerun
from arena_sdk import Rules
from arena_sdk.engine import MOVES, Penalties, log
from tests.execution.worker.conftest import package

SOUND = """
class Sound(Eager):
    turns = 0

    def play(self, turn):
        self.turns += 1  # Its moves depend on being asked at every turn.
        moves = [move for move in turn.plays if not move.color] or turn.plays or turn.legal[:1]
        move = moves[(self.turns + self.rng.randrange(9)) % len(moves)]
        return move
"""
PLANTED = {
    Habit.DRAWS: "if turn.decision == 'turn' and turn.top.number == 3: move = turn.default",
    Habit.SPENDS_WILD: "if turn.plays and turn.plays[-1].color and not move.color: move = turn.plays[-1]",
    Habit.OTHER_COLOR: "if move.card and move.color: move = Move.parse(f'{move.card}:R')",
    Habit.DOES_NOT_CHALLENGE: "if turn.decision == 'answer': move = turn.default",
    Habit.FORGETS_UNO: "self.calls_uno = False",
}


def planted(habit):
    return package(SOUND.replace("return move", f"{PLANTED[habit]}\n        return move"))


def example(name):
    return load_package(example_bots()[name])


def copy_of(name):
    """With one more file, it is a stranger's bot, and is asked at every turn."""
    return Package.of({**example(name).files(), "notes.txt": b""})


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


def block_of(*lineup, games=12, rules="official", review=True, **limits):
    settings = Settings(Rules.preset(rules), len(lineup) - review, Limits(**limits))
    return Block(lineup, settings, "process", "s", "", range(games), seconds=600, review=review)


def plain(block, bot=None):
    return replace(block, lineup=(bot or block.lineup[0], *block.lineup[1:-1]), review=False)


def events(result):
    return {record.number: record.events for record in result.records}


def reruns_of(result, habit=None):
    """For each game its first disagreement, or the first that shows this habit."""
    for record, notes in zip(result.records, result.review, strict=True):
        if turn := next((each for each in notes.disagreements if habit in (None, each.habit)), None):
            yield Rerun(record.number, turn.habit, (*notes.steps[: turn.step], turn.advised))


@pytest.mark.parametrize("habit", PLANTED)
def test_the_reruns_are_the_games_that_the_mended_bot_plays(worker, habit):
    block = block_of(planted(habit), example("random"), package(SOUND))
    first = worker.play(block)
    assert {turn.habit for notes in first.review for turn in notes.disagreements} == {habit}
    again = worker.play(replace(block, reruns=list(reruns_of(first))))
    assert events(first) == events(worker.play(plain(block)))
    assert events(first) | events(again) == events(worker.play(plain(block, package(SOUND))))


@pytest.mark.parametrize(
    ("reference", "rules", "seats"),
    [
        ("strategist", "official", 2),
        pytest.param("strategist", "party", 3, marks=pytest.mark.slow),
        pytest.param("learner", "official", 2, marks=pytest.mark.slow),
        pytest.param("champion", "party", 4, marks=pytest.mark.slow),
    ],
)
def test_asking_an_example_bot_only_where_it_matters_changes_no_game(worker, reference, rules, seats):
    def block(bot):
        return block_of(bot("tactician"), *[bot("strategist")] * (seats - 1), bot(reference), rules=rules)

    first = worker.play(block(example))
    # Only an example is asked a second question, about the colour.
    reruns = [rerun for rerun in reruns_of(first) if rerun.habit is not Habit.OTHER_COLOR]
    few, all_ = (worker.play(replace(block(bot), reruns=reruns)) for bot in (example, copy_of))
    assert events(few) == events(all_)
    assert 0 < sum(notes.questions for notes in few.review) < sum(notes.questions for notes in all_.review)


def test_bots_that_never_repeat_their_moves_still_part_only_at_the_habit(worker):
    erratic = package("import random\nclass Erratic(Eager):\n    rng = random.SystemRandom()")
    block = block_of(erratic, erratic, example("tactician"))
    first = worker.play(block)
    reruns = list(reruns_of(first, Habit.OTHER_COLOR))
    again = worker.play(replace(block, reruns=reruns))
    assert reruns
    for rerun, record in zip(reruns, again.records, strict=True):
        turn = next(each for each in first.review[rerun.number].disagreements if each.habit is rerun.habit)
        before, after = (
            turns_of(each, each.seating.index(0), Rules(), Penalties())[turn.turn - 1]
            for each in (first.records[rerun.number], record)
        )
        assert before.turn.history == after.turn.history
        assert before.move.card == after.move.card
        assert (before.move.color, after.move.color) == (MOVES[turn.played].color, MOVES[turn.advised].color)


def test_a_rerun_repeats_the_faults_that_came_before_the_habit(worker):
    clumsy = package(
        """
        class Clumsy(Eager):
            def play(self, turn):
                self.turns = getattr(self, "turns", 0) + 1
                return Move.parse("target:9") if self.turns == 1 else super().play(turn)
        """
    )
    block = block_of(clumsy, example("tactician"), example("tactician"), games=4)
    first = worker.play(block)
    again = worker.play(replace(block, reruns=list(reruns_of(first))))
    faults = [
        sum(event & 0xFF == log.FAULT for event in unpack_events(each.events)) for each in again.records
    ]
    assert faults == [1] * 4


def test_the_reference_is_shown_exactly_what_the_bot_is(worker):
    source = """
        import zlib
        class Watcher(Eager):
            def play(self, turn):
                self.seen = getattr(self, "seen", []) + [(turn.hand, turn.legal, turn.counts, turn.history)]
                return turn.legal[{}]
            def on_end(self, result):
                print(zlib.crc32(repr((self.seen, result)).encode()), flush=True)
    """
    bot, reference = package(source.format(0)), package(source.format(-1))
    own, _, other = worker.play(block_of(bot, example("random"), reference, games=6)).output
    assert len(set(own.split())) == 6
    assert sorted(own.split()) == sorted(other.split())


@pytest.mark.parametrize(
    ("failure", "failures"),
    [("1 / 0", 2), ("return Move.parse('target:9')", 2), ("time.sleep(0.3)", 0), ("os._exit(1)", 2)],
)
def test_a_failing_reference_costs_the_bot_nothing(worker, tmp_path, failure, failures):
    reference = f"""
        class Failing(Eager):
            def play(self, turn):
                self.turns = getattr(self, "turns", 0) + 1
                if self.turns == 2 and not (mark := Path(f'{tmp_path}/{{turn.seat}}')).exists():
                    mark.touch()
                    {failure}
                return super().play(turn)
    """
    block = block_of(
        package(SOUND), example("random"), package(reference), games=2, time_bank=0.01, move_time=0.2
    )
    result = worker.play(block)
    assert events(result) == events(worker.play(plain(block)))
    assert [record.faults for record in result.records] == [(), ()]
    assert sum(len(notes.failures) for notes in result.review) == failures


def test_the_style_is_that_of_the_events(worker):
    result = worker.play(block_of(example("tactician"), example("random"), example("strategist"), games=40))
    for record, notes in zip(result.records, result.review, strict=True):
        happened = [log.parts(event) for event in unpack_events(record.events)]
        seat, own, other = record.seating.index(0), *notes.style
        challenges = [right for kind, by, _, right in happened if (kind, by) == (log.CHALLENGE, seat)]
        assert (own["challenged"], own["challenged_rightly"]) == (len(challenges), sum(challenges))
        assert own["challenged_rightly"] <= other["bluffs"] <= other["wild_fours"]
        assert (own["wins"], own["lost_hands"]) == (record.winner == seat, record.winner != seat)
        assert other["drew_by_choice"] == other["challenged"] == 0
    assert all(
        any(notes.style[0][key] for notes in result.review) for key in ("drew_by_choice", "wilds_left")
    )
