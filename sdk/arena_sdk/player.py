"""One bot's part in one game: its instance, and what it has seen. Private."""

from collections.abc import Sequence

from arena_sdk.bot import Bot, Result, Start
from arena_sdk.engine import CALL, Event, Move, Rules, log, read_events
from arena_sdk.knowledge.facts import Facts
from arena_sdk.knowledge.past import Past
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.turn import PackedView, Turn


class NotAMove(TypeError):
    """What a bot returned is not a `Move`. It counts as an illegal move, and not as a crash."""


class Player:
    """The client loop and `testing` both run bots through this, so that they behave the same.

    Call `start`, then hand `bot.play` a `Turn(player, ...)` for each view, and at last call `end`.
    """

    __slots__ = (
        "_decoded", "_ends", "_facts", "_watched", "bot", "past", "past_size", "rules", "seat", "seats",
        "seen",
    )  # fmt: skip

    def __init__(self, bot_class: type[Bot], seat: int, seats: int, rules: Rules, seed: int) -> None:
        self.bot = bot_class.__new__(bot_class)  # `start` runs __init__, which may then use self.rng
        self.bot._arena_seed = seed
        self.seat = seat
        self.seats = seats
        self.rules = rules
        self.seen: list[bytes] = []
        """The packed events that came with each turn."""
        self.past: Past | None = None
        """In a `Game` that began after the deal, what follows from the first `past_size` bytes seen."""
        self.past_size = 0
        self._decoded: list[Event] = []
        self._ends = [0]
        self._facts: Facts | None = None
        self._watched = 0

    def successor(self, bot_class: type[Bot], told: int, seed: int) -> "Player":
        """Another bot in this seat, which has seen the first `told` turns."""
        player = Player(bot_class, self.seat, self.seats, self.rules, seed)
        player.seen, player.past, player.past_size = self.seen[:told], self.past, self.past_size
        return player

    def start(self) -> None:
        bot_class = type(self.bot)
        bot_class.__init__(self.bot)
        if bot_class.on_start is not Bot.on_start:
            self.bot.on_start(Start(self.seat, self.seats, self.rules))

    def code_of(self, move: object) -> int:
        """The answer to send for what `play` returned."""
        if not isinstance(move, Move):
            raise NotAMove(
                f"play returned {repr(move)[:200]}, which is not a Move. Return one of turn.legal."
            )
        return move.code | CALL if self.bot.calls_uno else move.code

    def take_notes(self) -> tuple[str, ...]:
        notes, self.bot._arena_notes = self.bot._arena_notes, ()
        return notes

    def history(self, told: int) -> tuple[Event, ...]:
        """The events of the first `told` turns. Each turn's are decoded once."""
        for events in self.seen[len(self._ends) - 1 : told]:
            self._decoded += read_events(log.unpack(events))
            self._ends.append(len(self._decoded))
        return tuple(self._decoded[: self._ends[told]])

    def facts(self, told: int, view: PackedView) -> Facts:
        """What this seat knew at its `told`th turn. Going back to an older turn starts afresh."""
        if self._facts is None or told < self._watched:
            watcher = (
                self.past.watcher(self.seat) if self.past else Watcher(self.rules, self.seat, self.seats)
            )
            news = b"".join(self.seen[:told])[self.past_size :]
        elif told > self._watched:
            watcher, news = self._facts.watcher, b"".join(self.seen[self._watched : told])
        else:
            return self._facts
        watcher.watch(read_events(log.unpack(news)))
        self._facts, self._watched = Facts(watcher, view, self.seen, told), told
        return self._facts

    def end(self, events: bytes, places: Sequence[int], scores: Sequence[int]) -> None:
        if type(self.bot).on_end is not Bot.on_end:
            self.seen.append(events)
            places = tuple(places)
            winner = places.index(1) if places.count(1) == 1 else None
            self.bot.on_end(Result(self.seat, winner, places, tuple(scores), self.history(len(self.seen))))


def answers_in_batches(bot_class: type[Bot]) -> bool:
    return any("play_many" in vars(base) for base in bot_class.__mro__ if base is not Bot)


def play_many(turns: Sequence[Turn]) -> list[Move]:
    """Have a bot answer a batch of its turns."""
    moves = list(turns[0].bot.play_many(turns))
    if len(moves) != len(turns):
        raise ValueError(f"play_many returned {len(moves)} moves for {len(turns)} turns")
    return moves
