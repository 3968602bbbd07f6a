"""Opponents to draw from."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena_sdk.learn.vector.players import Player


class Pool:
    """Stands for one seat of `vector_env`. Each game draws one of its opponents, all equally likely.

    The first `opponents` always stay. Of those that are added later, it keeps the last `keep`, or all.
    """

    def __init__(self, opponents: Iterable[Any] = ("random",), *, keep: int | None = None) -> None:
        if isinstance(opponents, str | Path) or not isinstance(opponents, Iterable):
            raise TypeError(f'a Pool takes a list of opponents, such as ["random"], not {opponents!r}')
        if keep is not None and (not isinstance(keep, int) or keep < 1):
            raise ValueError(f"keep must be a whole number above 0, or None, not {keep!r}")
        self._first = [_player(each) for each in opponents]
        self._added: deque[Player] = deque(maxlen=keep)

    def add(self, opponent: Any) -> None:
        """It plays from the next deal on. An sb3 model is copied, so further training does not change it."""
        self._added.append(_player(opponent))

    def __len__(self) -> int:
        return len(self._first) + len(self._added)

    def _players(self) -> "list[Player]":
        return [*self._first, *self._added]


def _player(opponent: Any) -> "Player":
    from arena_sdk.learn.vector.players import as_player  # It needs numpy.

    return as_player(opponent)
