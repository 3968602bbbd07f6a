"""What the dispatcher needs of a pool, whatever its kind."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.execution.block import Block, BlockResult


class Reply(NamedTuple):
    ticket: int
    outcome: BlockResult | ArenaError


class Pool(Protocol):
    """Each block that is sent gets one reply. A worker plays its blocks one at a time, in the order sent."""

    def workers(self) -> Sequence[str]:
        """The names of the workers that take blocks now."""

    def send(self, worker: str, ticket: int, block: Block) -> None: ...

    def receive(self, timeout: float) -> list[Reply]:
        """The replies so far, waiting up to `timeout` seconds for the first."""

    def close(self) -> None:
        """Drop the blocks in play, and end the workers' sandboxes."""
