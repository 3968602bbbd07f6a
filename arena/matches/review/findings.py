"""What a review's games have shown so far."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.matches.review.costs import Costs, Gain
from arena.record.game import LUCK_SCALE, Record
from arena.referee.review.habits import Habit
from arena.referee.review.notes import REVIEWED, Disagreement, Notes

_EXAMPLES = 3


class Example(NamedTuple):
    record: Record
    turn: Disagreement
    """The game's first that shows the habit."""
    decisive: bool
    """Whether the bot lost this game, and won its rerun."""


@dataclass
class Game:
    """A first playing, with its reruns as they arrive."""

    record: Record
    notes: Notes
    firsts: Mapping[Habit, Disagreement]
    weights: Mapping[Habit, float]
    """For the habits that it is played again for."""
    reruns: dict[Habit, Record] = field(default_factory=dict)


class Findings:
    def __init__(self, costs: Costs, seats: int) -> None:
        self.costs = costs
        self.style = [Counter[str]() for _ in range(seats)]
        """By position."""
        self.turns = 0
        """The bot's."""
        self.moves: defaultdict[Habit, Counter[tuple[int, int, int]]] = defaultdict(Counter)
        """How often each decision, played move and advised move came."""
        self.examples: defaultdict[Habit, list[Example]] = defaultdict(list)
        self.reruns = 0
        self._faulty_reruns = 0
        self._faulty_originals = 0

    @property
    def games(self) -> int:
        return self.costs.games

    @property
    def upset_reruns(self) -> int:
        """How many more reruns had a crash or an illegal move of the bot's, if that is clearly not chance."""
        more = self._faulty_reruns - self._faulty_originals
        return more if more > self._faulty_originals + 3 else 0

    def add(self, game: Game) -> None:
        """The next game, once all its reruns are in."""
        record, seat = game.record, game.record.seating.index(REVIEWED)
        self.turns += record.decisions[seat]
        for total, counts in zip(self.style, game.notes.style, strict=True):
            total.update(counts)
        for fault in record.faults:
            self.style[record.seating[fault.seat]]["faults"] += 1
        for turn in game.notes.disagreements:
            self.moves[turn.habit][turn.decision, turn.played, turn.advised] += 1
        gains = {}
        for habit, weight in game.weights.items():
            rerun = game.reruns[habit]
            won, luck = _won(rerun, seat) - _won(record, seat), rerun.luck[seat] - record.luck[seat]
            gains[habit] = Gain(weight * won, weight * luck / LUCK_SCALE)
            self.reruns += 1
            self._faulty_reruns += _is_faulty(rerun, seat)
            self._faulty_originals += _is_faulty(record, seat)
        for habit, turn in game.firsts.items():
            self._keep(Example(record, turn, habit in gains and _is_turned(record, game.reruns[habit], seat)))
        self.costs.add(game.firsts, gains)

    def _keep(self, example: Example) -> None:
        """The best are decisive, and near the end of their game, where one can see why."""
        kept = self.examples[example.turn.habit]
        kept.append(example)
        kept.sort(key=_how_unclear)
        del kept[_EXAMPLES:]


def _how_unclear(example: Example) -> tuple[bool, int]:
    seat = example.record.seating.index(REVIEWED)
    return not example.decisive, example.record.decisions[seat] - example.turn.turn


def _won(record: Record, seat: int) -> float:
    """Its share of first place."""
    best = min(record.places)
    return (record.places[seat] == best) / record.places.count(best)


def _is_turned(record: Record, rerun: Record, seat: int) -> bool:
    return record.winner != seat and rerun.winner == seat


def _is_faulty(record: Record, seat: int) -> bool:
    return any(fault.seat == seat and fault.kind != "timeout" for fault in record.faults)
