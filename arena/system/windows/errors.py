from collections.abc import Iterator
from contextlib import contextmanager

import pywintypes


@contextmanager
def as_os_errors() -> Iterator[None]:
    """pywin32's own exception is no OSError."""
    try:
        yield
    except pywintypes.error as error:
        raise OSError(0, error.strerror, None, error.winerror) from error
