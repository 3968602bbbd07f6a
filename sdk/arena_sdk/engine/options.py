"""Reads the value of one option as people write it, or says why it cannot."""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

Path = tuple[str | int, ...]
MAX_DRAW = 20


class RulesError(ValueError):
    """A setting that cannot be played. `path` holds the keys and indices that lead to it."""

    def __init__(self, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.path = path


def refuse(path: Path, value: object, wanted: str) -> RulesError:
    name = next(key for key in reversed(path) if isinstance(key, str))
    return RulesError(f"{name} must be {wanted}, not {quoted(value)}.", path)


def quoted(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return "nothing" if value is None else f'"{str(value)[:40]}"'


def word(value: object) -> str:
    """One spelling for `No Match`, `no-match` and `no_match`."""
    return re.sub(r"[\s_-]+", "_", str(value).strip().lower())


def either(words: Collection[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def unknown(what: str, name: object, known: Collection[str], path: Path) -> RulesError:
    close = get_close_matches(word(name)[:40], known, n=1)
    hint = f'Did you mean "{close[0]}"?' if close else f"Use {either(known)}."
    return RulesError(f"unknown {what} {quoted(name)}. {hint}", path)


def known_keys(mapping: Mapping[str, object], known: Collection[str], what: str, path: Path) -> None:
    for key in mapping:
        if key not in known:
            raise unknown(what, key, known, (*path, key))


def choice(value: object, words: Sequence[str], path: Path) -> str:
    for candidate in words:
        if word(value) == word(candidate):
            return candidate
    raise refuse(path, value, either(words))


def switch(value: object, path: Path) -> bool:
    if word(value) not in ("true", "yes", "on", "false", "no", "off"):
        raise refuse(path, value, "true or false")
    return word(value) in ("true", "yes", "on")


def whole(value: object, least: int, most: int, path: Path) -> int:
    text = str(value).strip()
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise refuse(path, value, f"a whole number from {least} to {most:,}")
    return int(text)


def draw_or(value: object, words: Sequence[str], path: Path) -> str:
    """`draw N`, or one of `words`."""
    if word(value) in words:
        return word(value)
    found = re.fullmatch("draw_?([0-9]{1,9})", word(value))
    if not found or not 1 <= int(found[1]) <= MAX_DRAW:
        raise refuse(path, value, either([f'"draw N" with N from 1 to {MAX_DRAW}', *words]))
    return f"draw {int(found[1])}"


def draw_amount(option: str) -> int:
    """The N of `draw N` or `next_draws N`, and 0 where there is none."""
    return int(option.partition(" ")[2] or 0)
