"""The record of one finished game. It opens without the seed, and without playing the game again."""

from collections.abc import Container
from typing import NamedTuple, Self

LUCK_SCALE = 10_000
"""Luck is kept in whole parts of a win, so that totals do not depend on the order of the games."""
FIRST_LUCK_NETWORK = 1
"""The network of every stored game and every replay that names none."""
MICROSECONDS = 1_000_000


class Fault(NamedTuple):
    seat: int
    kind: str
    """`illegal`, `timeout` or `crash`."""
    turn: int
    """Which of the decisions that this seat was asked, from 1. It is 0 if the game never began."""
    event: int
    """How many packed events had happened before it."""
    cause: str
    """One line written by the referee, which anyone may see."""
    detail: str = ""
    """The bot's own text, such as a traceback, which only its author and the organiser may see."""


class Note(NamedTuple):
    """What a bot wrote with `self.log`. The fields are those of a fault."""

    seat: int
    turn: int
    event: int
    text: str


class Record(NamedTuple):
    """A tuple, since thousands cross between processes each second. Every inner tuple is by seat."""

    number: int
    """The game's index in its match, from 0."""
    seating: tuple[int, ...]
    """Which bot of the match's line-up had each seat."""
    places: tuple[int, ...]
    winner: int | None
    scores: tuple[int, ...]
    turns: int
    decisions: tuple[int, ...]
    """How often each seat was asked."""
    thinking: tuple[int, ...]
    """The microseconds charged to each seat in all."""
    slowest: tuple[int, ...]
    """The microseconds charged for each seat's slowest decision."""
    luck: tuple[int, ...]
    """How far the cards raised each seat's chance to win, in parts of `LUCK_SCALE`. Its mean is zero."""
    sandbox: str
    events: bytes
    """See `arena.record.packing`."""
    faults: tuple[Fault, ...] = ()
    notes: tuple[Note, ...] = ()
    played: bool = True
    """False for a game that a broken bot forfeited before the deal: it has no events, and is not rated."""
    luck_network: int = FIRST_LUCK_NETWORK
    """Which of `arena.luck`'s networks measured `luck`."""

    def private_to(self, seats: Container[int]) -> Self:
        """Without the notes and tracebacks of the other seats."""
        return self._replace(
            faults=tuple(each if each.seat in seats else each._replace(detail="") for each in self.faults),
            notes=tuple(note for note in self.notes if note.seat in seats),
        )

    @property
    def absent(self) -> list[int]:
        """The seats that forfeited an unplayed game: those placed last, which may be all."""
        return [
            seat for seat, place in enumerate(self.places) if place == max(self.places) and not self.played
        ]

    @property
    def empty_seats(self) -> set[int]:
        """Those whose bots had given the match up before this game. Their faults belong to no turn."""
        return {fault.seat for fault in self.faults if not fault.turn} if self.played else set(self.absent)
