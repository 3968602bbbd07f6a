"""Follows a game's events, and makes observations."""

from collections.abc import Sequence
from typing import Protocol

from arena_sdk.engine import COLOR_OF, Rules, log
from arena_sdk.learn.actions import numbering
from arena_sdk.learn.history import History
from arena_sdk.learn.layout import FACES, OBSERVATION, OBSERVATION_SIZE, SIZES

_TOP, _DISCARDS, _OWED, _COUNTS, _SCORES, _KNOWN = (
    OBSERVATION[part].start for part in ("top", "discards", "owed", "counts", "scores", "known")
)
# Colours and decisions count from 1.
_COLOR, _BEFORE, _DECISION = (OBSERVATION[part].start - 1 for part in ("color", "color_before", "decision"))
_LACKS_AT = [slice(start, start + 4) for start in range(OBSERVATION_SIZE)[OBSERVATION["lacks"]][::4]]
_IDLE = {log.DEAL, log.SKIP, log.REVERSE, log.ACCEPT, log.PASS}
"""The frequent events that change nothing here."""
_MOST = 255


class Position(Protocol):
    """The engine's state, or a seat's view."""

    @property
    def top(self) -> int: ...
    @property
    def color(self) -> int: ...
    @property
    def owed(self) -> int: ...


class Observer:
    """In a bot it watches what that seat saw. In an environment one watches the whole log, for all seats.

    It remembers for itself, not through `Turn.lacks` and the like: those may improve, and this may not.
    """

    def __init__(self, seats: int, rules: Rules, version: int) -> None:
        self._size = SIZES[version]
        self._history = History(seats) if version > 1 else None
        self.numbering = numbering(tuple(rules.extras_by_code))
        self._face_of = self.numbering.face_of
        self._target = rules.target
        self._scores = [0] * seats
        self._new_round()

    def _new_round(self) -> None:
        self._top = self._color = self._color_before = 0
        self._discards = bytearray(self._size)
        """Laid out as an observation, so that each begins as a copy of it."""
        self._lacks = [bytearray(4) for _ in self._scores]
        self._known: dict[int, dict[int, list[int]]] = {}
        """The faces that were seen, by their holder and then by who saw them."""

    def watch(self, events: Sequence[int]) -> None:
        if self._history:
            self._history.watch(events)
        for event in events:
            kind, seat = event & 0xFF, event >> 8 & 0xFF
            if kind == log.PLAY:
                if self._top:
                    self._discards[_DISCARDS + self._face_of[self._top]] += 1
                self._color_before = self._color
                card = self._top = event >> 16 & 0xFF
                color = self._color = COLOR_OF[card] or event >> 24 & log.NAMED
                self._lacks[seat][color - 1] = 0
                if seat in self._known:
                    self._forget(seat, self._face_of[card])
            elif kind == log.DRAW:
                self._lacks[seat][self._color - 1] = self._color > 0
            elif kind == log.TAKE:
                self._lacks[seat] = bytearray(4)
            elif kind not in _IDLE:
                self._rarer_event(*log.parts(event))

    def _forget(self, holder: int, face: int) -> None:
        for faces in self._known[holder].values():
            if face in faces:
                faces.remove(face)

    def _rarer_event(self, kind: int, seat: int, value: int, extra: int) -> None:
        match kind:
            case log.ROUND:
                self._new_round()
            case log.FLIP:
                self._top, self._color = value, COLOR_OF[value]
            case log.COLOR:
                self._color = value
            case log.CHALLENGE | log.PEEK:
                self._known.setdefault(value, {})[seat] = []
            case log.SEE if value:
                self._known.setdefault(extra, {}).setdefault(seat, []).append(self._face_of[value])
            case log.HAND | log.GIVE:
                self._known.pop(seat, None)
                self._lacks[seat if kind == log.HAND else extra] = bytearray(4)
            case log.REFILL:
                self._discards[OBSERVATION["discards"]] = bytes(FACES)
            case log.SCORE:
                self._scores[seat] += value | extra << 8

    def observation(
        self, seat: int, others: Sequence[int], hands: Sequence[bytes], decision: int, position: Position
    ) -> bytearray:
        """Of the others' `hands`, only the lengths are read."""
        numbers, face_of = self._discards.copy(), self._face_of
        for card in hands[seat]:
            numbers[face_of[card]] += 1
        numbers[_TOP + face_of[position.top]] = 1
        if position.color:
            numbers[_COLOR + position.color] = 1
        if self._color_before:
            numbers[_BEFORE + self._color_before] = 1
        if decision:
            numbers[_DECISION + decision] = 1
        if position.owed:
            numbers[_OWED] = min(position.owed, _MOST)
        for place, other in enumerate(others):
            numbers[_COUNTS + place] = len(hands[other])
            numbers[_LACKS_AT[place]] = self._lacks[other]
        if self._known or self._target:
            self._add_known_and_scores(numbers, seat, others)
        if self._history:
            self._history.write(numbers, seat, others, hands)
        return numbers

    def _add_known_and_scores(self, numbers: bytearray, seat: int, others: Sequence[int]) -> None:
        if others and others[0] in self._known:
            for face in self._known[others[0]].get(seat, ()):
                numbers[_KNOWN + face] += 1
        if self._target:
            for place, scorer in enumerate([seat, *others]):
                numbers[_SCORES + place] = min(100 * self._scores[scorer] // self._target, _MOST)
