"""A value from a YAML document that knows its location, and gets its type from the caller.

YAML's own guesses at types turn `No` into false and `010` into 8, so here every scalar stays text until
a reader asks for something else.
"""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from arena.errors import InputError

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

_WHOLE = re.compile(r"[+-]?(\d{1,18}|[1-9]\d{0,2}([,_' \xa0\u202f]\d{3}){1,5})")
_SCIENTIFIC = re.compile(r"(\d{1,3})[eE]\+?(\d)")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    place: str
    """Such as `ladder.yaml:7`, or `rules`."""
    key: str = ""
    """The key that it is the value of, or an item of."""

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def expected(self, what: str) -> InputError:
        subject = f'"{self.key}"' if self.key else "this"
        return self.error(f"{subject} must be {what}, not {self._described()}.")

    def fields(self, *known: str, homes: Mapping[str, str] | None = None) -> "dict[str, Node]":
        """The values of a mapping with only these keys. A key with no value is left out.

        `homes` says under which of them a key belongs that is one level too far out.
        """
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.expected(f'lines of "key: value", such as "{known[0]}: ..."')
        spellings = {spelling(key): key for key in known}
        found: dict[str, Node] = {}
        for written, node in self.value.items():
            if spelling(written) not in spellings:
                raise node.error(
                    f"unknown key {quoted(written)}. {_advice_on_key(written, known, homes or {})}"
                )
            if node.value is not None:
                found[spellings[spelling(written)]] = node
        return found

    def items(self) -> "list[Node]":
        """The items of a list. A value that stands alone is a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value is None else [self]

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.expected("text")
        return self.value.strip()

    def integer(self, lowest: int, highest: int) -> int:
        number = whole_number(self.value) if isinstance(self.value, str) else None
        if number is None or not lowest <= number <= highest:
            raise self.expected(f"a whole number from {lowest:,} to {highest:,}")
        return number

    def flag(self) -> bool:
        answer = _FLAGS.get(spelling(self.value)) if isinstance(self.value, str) else None
        if answer is None:
            raise self.expected("true or false")
        return answer

    def choice(self, *choices: Word) -> Word:
        if not isinstance(self.value, str):
            raise self.expected(f"one of {', '.join(choices)}")
        for choice in choices:
            if spelling(choice) == spelling(self.value):
                return choice
        raise self.error(f"unknown {self.key} {quoted(self.value)}. {advice(self.value, choices)}")

    def parsed(self, parse: Callable[[str], T]) -> T:
        """The text as `parse` reads it, with this place added to a refusal."""
        text = self.text()
        try:
            return parse(text)
        except InputError as error:
            raise self.error(f"{self.key}: {error}" if self.key else str(error)) from None

    def at(self, path: Iterable[str | int]) -> "Node":
        """The innermost node that was written on the way to `path`."""
        node = self
        for step in path:
            if isinstance(node.value, dict) and isinstance(step, str):
                inner = {spelling(key): value for key, value in node.value.items()}
                node = inner.get(spelling(step), node)
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
        return node

    def _described(self) -> str:
        if isinstance(self.value, str) and self.value.strip():
            return quoted(self.value)
        if isinstance(self.value, list):
            return "a list"
        return "a mapping" if isinstance(self.value, dict) else "empty"


def spelling(word: str) -> str:
    """Drops letter case and separators, so that `Round Robin` equals `round_robin`."""
    return re.sub(r"[\s_-]+", "", word.casefold())


def whole_number(text: str) -> int | None:
    """`1000`, `1,000`, `1_000` or `1e3`. `1.000` could be one or a thousand, so it is neither."""
    text = re.sub(r"\.0{1,2}$", "", text.strip())
    if found := _SCIENTIFIC.fullmatch(text):
        return int(found[1] + "0" * int(found[2]))
    return int(re.sub(r"[^\d-]", "", text)) if _WHOLE.fullmatch(text) else None


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def advice(written: str, choices: Iterable[str]) -> str:
    """The choice that was probably meant, or else all of them."""
    spellings = {spelling(choice): choice for choice in choices}
    if close := difflib.get_close_matches(spelling(written)[:100], spellings, n=1, cutoff=0.7):
        return f'Did you mean "{spellings[close[0]]}"?'
    return f"Choose from: {', '.join(spellings.values())}."


def _advice_on_key(written: str, known: Iterable[str], homes: Mapping[str, str]) -> str:
    for inner, home in homes.items():
        if spelling(inner) == spelling(written):
            return f'It belongs under "{home}", as in {home}: {{{inner}: ...}}.'
    if written[:1].isdigit():
        return "Inside brackets a comma ends a value, so write numbers without one: 1000, or 1.5."
    key, *value = re.split("[:=]", written, maxsplit=1)
    if value and spelling(key) in map(spelling, known):
        return f"Write a colon and a space after the key: {quoted(f'{key.strip()}: {value[0]}')}."
    return advice(written, known)
