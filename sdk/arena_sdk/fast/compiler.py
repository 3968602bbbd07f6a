"""Turns annotated classes into numpy records, and annotated functions into machine code."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numpy.typing import NDArray

from arena_sdk.fast.cache import cache_folder, config

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_FIELDS = {int: np.int64, bool: np.bool_}
_ARGUMENTS = {int: numba.int64, bool: numba.boolean}


@cache
def record_type(layout: type) -> "np.dtype[np.void]":
    """A field is an `int`, a `bool`, or `Annotated[..., dtype]`, with a shape too if it is an array."""
    hints = get_type_hints(layout, include_extras=True)
    fields = [(name, *(get_args(hint)[1:] or [_FIELDS[hint]])) for name, hint in hints.items()]
    return np.dtype(fields, align=True)


def _argument(hint: Any) -> Any:
    if hint in _ARGUMENTS:
        return _ARGUMENTS[hint]
    if isinstance(hint, type):
        return numba.from_dtype(record_type(hint))
    _, element, dimensions = get_args(hint)
    return numba.types.Array(numba.from_dtype(np.dtype(element)), dimensions, "C")


def _compile(function: Function, **options: Any) -> Function:
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_argument(hint) for name, hint in hints.items() if name != "return")
    options |= {"cache": cache_folder() is not None, "no_cfunc_wrapper": True}
    usual, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder() or "")
    try:
        return cast(Function, numba.njit([signature], error_model="numpy", **options)(function))
    finally:
        config.CACHE_DIR = usual


def compiled(function: Function) -> Function:
    """Compile it now, so that a bot pays at its start and not on its clock.

    An argument is an `int`, a `bool`, a record's class, or `Annotated[Array, dtype, dimensions]`.
    """
    return _compile(function, nogil=True)


def inner(function: Function) -> Function:
    """As `compiled`, for a function that only compiled code may call."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """As `inner`, for the path that most moves take. To inline all would slow the import by a third."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)
