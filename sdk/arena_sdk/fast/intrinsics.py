"""Single instructions that Numba has no word for. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64, intp, void
from numba.core import cgutils
from numba.extending import intrinsic


def _lowest_bit(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(boolean, False))

    return int64(int64), emit


def _bit_count(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return int64(int64), emit


def _copy_record(_: Any, source: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        size = context.get_constant(intp, source.size)
        cgutils.raw_memmove(builder, values[1], values[0], size, 1)  # type: ignore[no-untyped-call]

    return void(source, source), emit


lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
bit_count = cast(Callable[[int], int], intrinsic(_bit_count))
copy_record = cast(Callable[[Any, Any], None], intrinsic(_copy_record))
