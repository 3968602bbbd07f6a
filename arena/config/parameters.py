"""A bot's parameters, as `--set NAME=VALUE` gives them.

A value stays text until it reaches the bot, since only the bot knows its type.
"""

import reprlib
from collections.abc import Iterable, Mapping

from arena.errors import BadArgument
from arena.system import shell

Parameters = Mapping[str, str]

MAX_PARAMETERS = 100
MAX_NAME_LENGTH = 64
MAX_VALUE_LENGTH = 1000
MAX_TOTAL_LENGTH = 10_000
"""Well within what Windows allows an environment variable."""


def assignments(argument: str, texts: Iterable[str], example: str) -> list[tuple[str, str]]:
    """Each `NAME=VALUE` in two parts. `argument` is named in errors."""
    pairs = []
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise BadArgument(f"{argument}: {reprlib.repr(text)} has no value. Write it as in {example}.")
        pairs.append((name.strip(), value.strip()))
    return pairs


def check_names(argument: str, names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if not name.isidentifier() or len(name) > MAX_NAME_LENGTH:
            raise BadArgument(
                f"{argument}: {reprlib.repr(name)} is not a parameter's name. That has up to "
                f"{MAX_NAME_LENGTH} letters, digits and underscores, and does not begin with a digit."
            )
        if earlier := seen.get(name.upper()):  # They would share an environment variable.
            also = "" if earlier == name else f", once as {earlier}"
            raise BadArgument(f"{argument}: {name} is given twice{also}. Give it once.")
        seen[name.upper()] = name
    if len(seen) > MAX_PARAMETERS:
        raise BadArgument(
            f"{argument}: {len(seen):,} parameters are more than the limit of {MAX_PARAMETERS}."
        )


def checked(argument: str, pairs: list[tuple[str, str]]) -> Parameters:
    check_names(argument, (name for name, _ in pairs))
    for name, value in pairs:
        if len(value) > MAX_VALUE_LENGTH or not value.isprintable():
            raise BadArgument(
                f"{argument}: the value of {name} must be one line of up to {MAX_VALUE_LENGTH:,} characters."
            )
    if sum(len(name) + len(value) for name, value in pairs) > MAX_TOTAL_LENGTH:
        raise BadArgument(
            f"{argument}: the names and values have over {MAX_TOTAL_LENGTH:,} characters in all."
        )
    return dict(pairs)


def set_flags(parameters: Parameters) -> str:
    """To be typed again.

    >>> set_flags({"patience": "3.2", "bold": "true"})
    '--set patience=3.2 --set bold=true'
    """
    return shell.join(word for name, value in parameters.items() for word in ("--set", f"{name}={value}"))
