"""Reports each bot's first fault of each kind, with the end of its traceback."""

import re
from collections.abc import Callable, Iterator, Sequence
from textwrap import indent

from arena.execution.block import BlockResult
from arena.record.identity import Version

QUOTE = "  | "
"""Begins each line that is a bot's own."""
TRACEBACK = "Traceback (most recent call last)"

_LINES = 14
_LINE_LENGTH = 200
_HEADLINES = {"illegal": "made an illegal move", "timeout": "ran out of time", "crash": "crashed"}


class FaultNotices:
    def __init__(self) -> None:
        self._told: set[tuple[Version, str]] = set()

    def news(
        self, lineup: Sequence[Version], result: BlockResult, name_game: Callable[[int], str] = str
    ) -> Iterator[tuple[Version, str]]:
        """What this block shows for the first time, each with the bot that it concerns."""
        for record in result.records:
            for fault in record.faults:
                bot = lineup[record.seating[fault.seat]]
                if fault.turn and self._first(bot, fault.kind):
                    where = f"in game {name_game(record.number)}, at its turn {fault.turn}"
                    headline = f"{bot.name} {_HEADLINES[fault.kind]} {where}: {fault.cause}"
                    yield bot, headline + excerpt(fault.detail)
        for position, reason in result.given_up.items():
            bot = lineup[position]
            if self._first(bot, "given up"):
                headline = f"{bot.name} forfeits the rest of the match: {reason}"
                yield bot, headline + excerpt(last_output(result.output[position]))

    def prints(self, lineup: Sequence[Version], result: BlockResult) -> Iterator[str]:
        """For a match that keeps no log: the first output of each bot that no notice has shown."""
        faulty = {bot for bot, _ in self._told}
        for bot, output in zip(lineup, result.output, strict=True):
            if output.strip() and bot not in faulty and self._first(bot, "printed"):
                yield f"{bot.name} printed this, and perhaps more (a match keeps no log):{excerpt(output)}"

    def _first(self, bot: Version, kind: str) -> bool:
        first = (bot, kind) not in self._told
        self._told.add((bot, kind))
        return first


def last_output(output: str) -> str:
    """What a bot printed in its last start, so that two starts that failed alike are not both shown."""
    parts = re.split(r"^\[referee\] .*$", output, flags=re.MULTILINE)
    return next((part for part in reversed(parts) if part.strip()), "")


def excerpt(words: str) -> str:
    """The end of a bot's output, from its last traceback on, indented as a quotation."""
    start = max(words.rfind(TRACEBACK), 0)
    own = (line for line in words[start:].strip().splitlines() if not line.startswith("[referee] "))
    lines = [line[:_LINE_LENGTH] for line in own]
    if len(lines) > _LINES:
        lines[1 : 2 - _LINES] = ["..."]
    return "\n" + indent("\n".join(lines), QUOTE, lambda _: True) if lines else ""
