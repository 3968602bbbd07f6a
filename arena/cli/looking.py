"""Opens a ladder's results for the commands that need nothing from its file."""

from pathlib import Path

from arena.config.ladder import load_ladder
from arena.store.store import Store, store_path


def look_at(ladder: Path, *, thorough: bool = False) -> Store:
    """Stored results open even while the ladder file is broken. Without any, the file must be a ladder."""
    if not store_path(ladder).exists():
        load_ladder(ladder)
    return Store.for_reading(ladder, thorough=thorough)
