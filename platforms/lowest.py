"""The lowest versions that pyproject.toml allows, of Python and of each library that it names.

Their own dependencies are the newest, as they would be for somebody who installs today.
"""

from collections.abc import Iterator

from platforms._result import Result
from platforms._versions import PROJECT, REQUIREMENTS, try_versions


def run() -> Iterator[Result]:
    python = PROJECT["requires-python"].replace(">=", "python==")
    return try_versions("lowest", python, [each.replace(">=", "==", 1) for each in REQUIREMENTS])
