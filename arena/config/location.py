"""Where commands look for the ladder file, and how to suggest a command for another one."""

from pathlib import Path

from arena.system import shell

LADDER_FILE = "ladder.yaml"
STORE_FOLDER = ".arena"


def for_ladder(command: str, ladder: Path) -> str:
    """The command as it must be typed to reach this ladder, and not the default one beside it."""
    return command if ladder == Path(LADDER_FILE) else f"{command} --ladder {shell.quote(str(ladder))}"
