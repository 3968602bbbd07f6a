"""A refereed game: the engine's table, with its seats' clocks, faults and notes."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.config.settings import Settings
from arena.config.units import show_duration
from arena.record.game import Fault, Note
from arena.sandbox.exit_reasons import raised
from arena_sdk.bot import MAX_NOTE_LENGTH
from arena_sdk.engine import Table, View, new_game
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import MAX_PROBLEM, MICROSECONDS

MAX_NOTES = 200
MAX_WORDS = 20_000
"""For each seat in one game: the notes, and the characters of its notes and tracebacks together."""


class Deal(NamedTuple):
    """All that makes one game of a match differ from another."""

    number: int
    seating: tuple[int, ...]
    """Which position of the line-up has each seat."""
    key: bytes
    seeds: tuple[int, ...]


class RefereedGame:
    """Times are in microseconds, and lists are by seat. `seat` and `view` are of the open decision."""

    seat: int
    view: View

    def __init__(self, deal: Deal, settings: Settings, table: Table | None = None) -> None:
        self.deal = deal
        self._settings = settings
        self._move_time = round(settings.limits.move_time * MICROSECONDS)
        self._time_bank = round(settings.limits.time_bank * MICROSECONDS)
        self.table = table or self._new_table()
        self.bank_used = [0] * settings.seats
        self.thinking = [0] * settings.seats
        self.slowest = [0] * settings.seats
        self.slowest_turn = [0] * settings.seats
        self.words = [0] * settings.seats
        self.faults: list[Fault] = []
        self.notes: list[Note] = []
        self.losses: dict[int, list[str]] = {}
        """See `arena.referee.failures.Losses`."""

    def advance(self) -> int | None:
        """Open the next decision, and return the position of the bot that must make it. None at the end."""
        seat = self.table.seat
        if seat is None:
            return None
        self.seat = seat
        self.view = self.table.view()
        return self.deal.seating[seat]

    @property
    def position(self) -> int:
        return self.deal.seating[self.seat]

    @property
    def bank_left(self) -> int:
        return self._time_bank - self.bank_used[self.seat]

    def settle(self, answer: pb.Answer | None, spent: int) -> Fault | None:
        """Make the move that `answer` holds, or punish what is wrong with it."""
        seat = self.seat
        self.thinking[seat] += spent
        if spent > self.slowest[seat]:
            self.slowest[seat], self.slowest_turn[seat] = spent, self.table.asked[seat]
        if answer is None:
            return self.punish("timeout", "The bot skipped this turn without answering.")
        if answer.notes:
            self._keep_notes(answer)
        if answer.crashed:
            cause = f"The bot {raised(answer.problem, self._settings.limits)}."
            return self.punish("crash", cause, answer.problem)
        if spent > self._move_time and (lateness := self._charge_bank(spent)):
            return self.punish("timeout", lateness)
        event = len(self.table.state.log)
        if reason := self._answer(answer.move):
            return self._record("illegal", event, reason, answer.problem)
        return None

    def punish(self, kind: str, cause: str, detail: str = "") -> Fault:
        event = len(self.table.state.log)
        self._fault(kind)
        return self._record(kind, event, cause, detail)

    def punish_absence(self, cause: str) -> None:
        """For an empty seat. The fault belongs to no turn, since no bot was asked."""
        self.faults[-1] = self.punish("crash", cause)._replace(turn=0)

    def punish_silence(self, kind: str, spent: int, cause: str, detail: str) -> Fault:
        """For a bot that hung or died over this decision, after `spent`."""
        self.thinking[self.seat] += spent
        if spent > self.slowest[self.seat]:
            self.slowest[self.seat], self.slowest_turn[self.seat] = spent, self.table.asked[self.seat]
        if spent > self._move_time:
            self._charge_bank(spent)
        return self.punish(kind, cause, detail)

    def earlier_views(self) -> Iterator[tuple[View, bool]]:
        """What the seat to move was shown before, each with whether its answer then stood."""
        for seat, view, move in self._new_table().retrace(self.table.state.log):
            if seat == self.seat:
                yield view, move is not None

    def _answer(self, move: int) -> str | None:
        """Only this and `_fault` change the table, so that a review can step in."""
        return self.table.answer(move)

    def _fault(self, kind: str) -> None:
        self.table.fault(kind)

    def _new_table(self) -> Table:
        settings = self._settings
        return Table(new_game(settings.rules, settings.seats, self.deal.key), settings.penalties)

    def _charge_bank(self, spent: int) -> str | None:
        """The cause of a timeout, if the bank does not cover the time."""
        left = self.bank_left
        self.bank_used[self.seat] += min(spent - self._move_time, left)
        if spent - self._move_time <= left:
            return None
        took, allowed, banked = (_time(amount) for amount in (spent, self._move_time, left))
        bank = f"{banked} was left in its time bank" if left else "its time bank was empty"
        return f"The bot took {took}. Its move_time is {allowed}, and {bank}."

    def _keep_notes(self, answer: pb.Answer) -> None:
        room = MAX_NOTES - sum(note.seat == self.seat for note in self.notes)
        turn, event = self.table.asked[self.seat], len(self.table.state.log)
        for text in answer.notes[:room]:
            if kept := self._within_budget(text[:MAX_NOTE_LENGTH], reserve=MAX_WORDS // 2):
                self.notes.append(Note(self.seat, turn, event, kept))

    def _within_budget(self, text: str, reserve: int = 0) -> str:
        if self.words[self.seat] + len(text) + reserve > MAX_WORDS:
            return ""
        self.words[self.seat] += len(text)
        return text

    def _record(self, kind: str, event: int, cause: str, detail: str) -> Fault:
        detail = self._within_budget(detail[-MAX_PROBLEM:])
        fault = Fault(self.seat, kind, self.table.asked[self.seat], event, cause, detail)
        self.faults.append(fault)
        return fault


def _time(microseconds: int) -> str:
    return show_duration(round(microseconds / MICROSECONDS, 4))
