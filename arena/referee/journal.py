"""The text for one bot's log: what it printed, and the referee's remarks on it."""

from arena.record.game import Fault

_MAX_REMARKS = 20
"""In one block. Every fault is kept with its game in any case."""


class Journal:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._remarks = 0
        self._details: set[str] = set()

    def printed(self, output: str) -> None:
        if output:
            self._parts.append(output if output.endswith("\n") else output + "\n")

    def remark(self, text: str, detail: str = "") -> None:
        """A detail that was already given, such as the same traceback, is left out."""
        self._remarks += 1
        if self._remarks <= _MAX_REMARKS:
            self._parts.append(remark(text))
            if detail not in self._details:
                self._details.add(detail)
                self.printed(detail)

    def text(self) -> str:
        more = self._remarks - _MAX_REMARKS
        return "".join(self._parts) + (remark(f"... and {more:,} more.") if more > 0 else "")


def remark(text: str) -> str:
    return f"[referee] {text}\n"


def describe(number: int, fault: Fault) -> str:
    return f"Game {number} of its match, turn {fault.turn}: {fault.kind}. {fault.cause}"
