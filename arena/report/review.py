"""The result of a review, as plain values and in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple, Self

from arena.matches.example_turns import command_to_open
from arena.matches.review.findings import Example
from arena.matches.review.review import Review
from arena.record.identity import match_tag
from arena.record.replay import Origin
from arena.referee.review.habits import Habit, kind_of
from arena.referee.review.notes import REVIEWED
from arena.report.figures import Json
from arena.report.progress import rough_time
from arena.report.settings import settings_json
from arena.report.wording import UNKNOWN, percent, signed
from arena.stats.estimate import Estimate
from arena.text import plural
from arena_sdk.engine import DECISIONS, MOVES

_WORDS = {
    Habit.DRAWS: "Draws where {} plays a card",
    Habit.DOES_NOT_WAIT: "Plays a coloured card where {} draws",
    Habit.KEEPS_DRAWN_CARD: "Keeps a drawn card that {} plays",
    Habit.PLAYS_DRAWN_CARD: "Plays a drawn card that {} keeps",
    Habit.SPENDS_WILD: "Plays a wild card that {} keeps",
    Habit.KEEPS_WILD: "Plays a coloured card where {} plays a wild card",
    Habit.ACTION_FIRST: "Plays an action card where {} plays a number",
    Habit.NUMBER_FIRST: "Plays a number where {} plays an action card",
    Habit.OTHER_CARD: "Picks another card of the same kind than {}",
    Habit.OTHER_COLOR: "Names another colour than {}",
    Habit.DOES_NOT_CHALLENGE: "Accepts a Wild Draw Four that {} challenges",
    Habit.CHALLENGES: "Challenges where {} does not",
    Habit.DOES_NOT_STACK: "Accepts a draw card that {} stacks on",
    Habit.STACKS: "Stacks a card that {} keeps",
    Habit.DOES_NOT_JUMP_IN: "Passes where {} jumps in",
    Habit.JUMPS_IN: "Jumps in where {} passes",
    Habit.OTHER_GIFT: "Gives away another card than {}",
    Habit.OTHER_TARGET: "Picks another seat than {}",
    Habit.FORGETS_UNO: "Does not call UNO where {} does",
}
_ALWAYS = {Habit.OTHER_COLOR: ("color", "color"), Habit.FORGETS_UNO: (None, "uno")}
"""What is `played` and played `instead`, where the kinds of the moves would not say it."""


class _Rate(NamedTuple):
    label: str
    part: str
    out_of: str
    is_share: bool = True


_STYLE = {
    "win_rate": _Rate("Games won", "wins", "games"),
    "challenge_rate": _Rate("Wild Draw Fours that it challenged", "challenged", "could_challenge"),
    "challenge_success": _Rate("Challenges that succeeded", "challenged_rightly", "challenged"),
    "bluff_rate": _Rate("Its Wild Draw Fours that were bluffs", "bluffs", "wild_fours"),
    "draws_by_choice": _Rate("Draws when it could have played", "drew_by_choice", "could_play"),
    "wilds_in_lost_hand": _Rate("Wild cards left in a lost hand", "wilds_left", "lost_hands", is_share=False),
    "faults_a_game": _Rate("Faults a game", "faults", "games", is_share=False),
}


@dataclass(frozen=True)
class ExampleTurn:
    played: str
    instead: str
    turn: int
    decisive: bool
    command: str | None


@dataclass(frozen=True)
class HabitLine:
    """Costs are in percentage points."""

    habit: str
    description: str
    decision: str
    played: str
    instead: str
    cost: float
    cost_low: float
    cost_high: float
    turns_a_game: float
    games: int
    examples: tuple[ExampleTurn, ...]

    @property
    def cells(self) -> list[str]:
        interval = f"{signed(self.cost_low, 1)} to {signed(self.cost_high, 1)}"
        return [self.description, signed(self.cost, 1), interval, f"{self.turns_a_game:.2f}"]


@dataclass(frozen=True)
class ReviewReport:
    bot: str
    reference: str
    seed: str
    settings: Json
    games: int
    reruns: int
    turns: int
    style: dict[str, dict[str, float | None]]
    """By bot, the reviewed one first."""
    habits: tuple[HabitLine, ...]
    """The dearest first."""
    warnings: tuple[str, ...]

    HEADINGS = ("Habit", "Cost", "95% interval", "Turns a game")

    @classmethod
    def of(cls, review: Review) -> Self:
        """It saves the games of the example turns."""
        spec, found = review.spec, review.findings
        counts = {name: Counter[str]() for name in spec.names[:-1]}
        for name, own in zip(spec.names[:-1], found.style, strict=True):
            counts[name].update(own)
        return cls(
            bot=spec.names[REVIEWED],
            reference=spec.names[-1],
            seed=spec.template.seed,
            settings=settings_json(spec.template.settings),
            games=found.games,
            reruns=found.reruns,
            turns=found.turns,
            style={name: _rates(own) for name, own in counts.items()},
            habits=tuple(_line(review, *each) for each in found.costs.estimates().items()),
            warnings=tuple(_warnings(review)),
        )

    def to_dict(self) -> Json:
        style = [{"bot": name, **rates} for name, rates in self.style.items()]
        return asdict(self) | {"style": style}

    @property
    def headline(self) -> str:
        if not self.games:
            return "No game was finished in that time."
        games = plural(self.games, "game")
        if not self.habits:
            return f"{self.bot} and {self.reference} never disagreed, in {games}."
        dearest = self.habits[0]
        if not any(habit.cost_low > 0 for habit in self.habits):
            return f"After {games}, no habit of {self.bot} clearly costs it wins."
        words = dearest.description[0].lower() + dearest.description[1:]
        return f"After {games}, the costliest habit of {self.bot} is that it {words}."

    def style_rows(self) -> Iterator[list[str]]:
        for key, rate in _STYLE.items():
            values = [rates[key] for rates in self.style.values()]
            if any(values) or (key != "faults_a_game" and any(value is not None for value in values)):
                yield [rate.label, *(_figure(value, rate) for value in values)]

    @property
    def key(self) -> str:
        return (
            f"Cost: the points of win rate that {self.bot} would gain with {self.reference}'s moves at those "
            "turns alone. Costs do not add up."
        )


def describe_progress(review: Review) -> tuple[str, int | None]:
    """The status, and a guess at the games in all."""
    found, most = review.findings, review.length.games
    if not found.games:
        return "Starting the review", None
    parts = [f"{found.games:,} of {plural(most, 'game')}" if most else plural(found.games, "game")]
    parts.append(plural(found.reruns, "rerun"))
    if (left := review.seconds_left) < float("inf"):
        parts.append(f"{rough_time(left)} left")
    return ", ".join(parts), most


def _rates(counts: Counter[str]) -> dict[str, float | None]:
    return {
        key: round(counts[rate.part] / counts[rate.out_of], 4) if counts[rate.out_of] else None
        for key, rate in _STYLE.items()
    }


def _figure(value: float | None, rate: _Rate) -> str:
    return UNKNOWN if value is None else percent(value) if rate.is_share else f"{value:.2f}"


def _line(review: Review, habit: Habit, cost: Estimate) -> HabitLine:
    found = review.findings
    decisions, kinds = Counter[int](), Counter[tuple[int, str, str]]()
    for (decision, played, advised), count in found.moves[habit].items():
        decisions[decision] += count
        kinds[decision, kind_of(MOVES[played]), kind_of(MOVES[advised])] += count
    # A wild card is played on a turn, or just after it is drawn. The first decision that is common names it.
    main = min(each for each, count in decisions.items() if 4 * count >= max(decisions.values()))
    _, own, other = max((each for each in kinds if each[0] == main), key=kinds.__getitem__)
    fixed_own, fixed_other = _ALWAYS.get(habit, (None, None))
    return HabitLine(
        habit=habit.value,
        description=_WORDS[habit].format(review.spec.names[-1]),
        decision=DECISIONS[main].value,
        played=fixed_own or own,
        instead=fixed_other or other,
        cost=_points(cost.value),
        cost_low=_points(cost.low),
        cost_high=_points(cost.high),
        turns_a_game=round(decisions.total() / found.games, 4),
        games=found.costs.games_for(habit),
        examples=tuple(_example(review, each) for each in found.examples[habit]),
    )


def _points(share: float) -> float:
    return round(100 * share, 2) + 0.0


def _example(review: Review, example: Example) -> ExampleTurn:
    block, (record, turn, decisive) = review.spec.template, example
    lineup, settings = review.spec.lineup[:-1], block.settings
    origin = Origin(match_tag(block.match_key), "", lineup, settings.rules, settings.penalties)
    played, advised = (str(MOVES[code]) for code in (turn.played, turn.advised))
    if turn.habit is not Habit.FORGETS_UNO:  # The SDK calls UNO with every card.
        played, advised = played.rstrip("!"), advised.rstrip("!")
    command = command_to_open(record, origin, record.seating.index(REVIEWED), turn.turn)
    return ExampleTurn(played, advised, turn.turn, decisive, command)


def _warnings(review: Review) -> Iterator[str]:
    bot, reference = review.spec.names[REVIEWED], review.spec.names[-1]
    if review.failures:
        yield (
            f"{reference} gave no advice at {review.failures:,} of {plural(review.questions, 'turn')}. "
            f"{bot} kept its own move there, so the costs may be too low."
        )
    if upset := review.findings.upset_reruns:
        yield (
            f"{bot} crashed or moved illegally in {plural(upset, 'more game')} once its moves were replaced, "
            "so the costs are too low. It should read its cards from each turn, and not assume that its last "
            "answer was played."
        )
