"""Reads the `param` argument of `tune`."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from arena.api.arguments import Setting, typed, wrong
from arena.config.parameters import assignments
from arena.matches.tune.space import Space

_FORMS = "(low, high), a range, a list of choices, or a string such as '0:10'"


def space_of(param: Setting) -> Space:
    if isinstance(param, Mapping):
        return Space.of([(str(name), _values(str(name), values)) for name, values in param.items()])
    texts = list(param) if isinstance(param, Iterable) and not isinstance(param, str) else [param]
    if not all(isinstance(each, str) for each in texts):
        raise wrong("param", 'a dict, such as {"patience": (0, 10)}', param)
    return Space.of(assignments("param", texts, "patience=0:10"))


def chosen(param: Setting, best: Mapping[str, str]) -> dict[str, Any]:
    """For each list of choices, the caller's own object."""
    lists = (
        {name: each for name, each in param.items() if isinstance(each, list)}
        if isinstance(param, Mapping)
        else {}
    )
    return {
        name: each
        for name, choices in lists.items()
        for each in choices
        if typed("param", each) == best.get(name)
    }


def _values(name: str, values: object) -> str | list[str]:
    match values:
        case str():
            return values
        case list():
            return [typed("param", each) for each in values]
        case range(start=low, stop=stop, step=1):
            return f"{low}..{stop - 1}"
        case tuple((Real() as low_end, Real() as high_end)) if bool not in map(type, values):
            return f"{low_end}:{high_end}"
    raise wrong(f"param: {name}", _FORMS, values)
