"""Where commands look for the ladder file, and how to suggest a command for another one."""

import shlex
from pathlib import Path

LADDER_FILE = "ladder.yaml"
STORE_FOLDER = ".arena"


def for_ladder(command: str, ladder: Path) -> str:
    """The command as it must be typed to reach this ladder, and not the default one beside it."""
    return command if ladder == Path(LADDER_FILE) else f"{command} --ladder {shlex.quote(str(ladder))}"
