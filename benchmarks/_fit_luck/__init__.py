"""Fits a luck network to games of the simulator. It needs the extra `fast`.

python -m benchmarks._fit_luck
"""

from typing import cast

import numba

from arena_sdk.fast.compiler import Function


def compiled(function: Function) -> Function:
    """`numba.njit`, with the function's own type."""
    return cast(Function, numba.njit(function))
