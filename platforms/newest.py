"""The newest CPython that conda-forge has, with the newest libraries."""

from collections.abc import Iterator

from platforms._result import Result
from platforms._versions import REQUIREMENTS, try_versions


def run() -> Iterator[Result]:
    return try_versions("newest", "python", REQUIREMENTS)
