"""Where a ladder's store lies, and the signs that a rename or a move has left part of it behind."""

from contextlib import suppress
from pathlib import Path

from arena.config.location import STORE_FOLDER
from arena.errors import InputError
from arena.system import shell

_PARTS = ("sqlite", "sqlite-wal", "logs", "host")


def store_path(ladder: Path, part: str = "sqlite") -> Path:
    return ladder.parent / STORE_FOLDER / f"{ladder.name}.{part}"


def ladders_beside(ladder: Path) -> list[Path]:
    """The others that have a store in its folder. Their ladder files may be gone."""
    return [other for other in _ladders_with("sqlite", ladder) if other.name != ladder.name]


def check_nothing_left_behind(ladder: Path) -> None:
    """Raises InputError where the ladder would otherwise seem to have fewer results than it has."""
    if not store_path(ladder).exists() and ladder.exists():
        _check_for_renamed_ladder(ladder)
    if not (store_path(ladder).exists() and _has_log(ladder)):
        _check_for_parted_log(ladder)


def _check_for_renamed_ladder(ladder: Path) -> None:
    """Ladders may share a folder, so only a store whose own ladder file is gone counts."""
    if gone := [other for other in _ladders_with("sqlite", ladder) if not other.exists()]:
        remedies = [
            f"If {ladder.name} was {old.name}, rename its store too:\n{_moves(old, ladder)}\n" for old in gone
        ]
        raise InputError(
            f"{ladder} has no store, but beside it lies one whose ladder file is gone: "
            f"{', '.join(str(store_path(old)) for old in gone)}.\n{''.join(remedies)}"
            f"If {ladder.name} is a new ladder, move that store out of {store_path(ladder).parent}."
        )


def _check_for_parted_log(ladder: Path) -> None:
    """A log does not say whose it is. SQLite would apply it to any new store that took the old name."""
    for old in _ladders_with("sqlite-wal", ladder):
        if _has_log(old) and not store_path(old).exists():
            log = store_path(old, "sqlite-wal")
            remedy = (
                f"If that store is now {store_path(ladder)}, rename the log too:\n"
                f"{_move(log, store_path(ladder, 'sqlite-wal'))}\nOtherwise, put"
                if store_path(ladder).exists()
                else "Put"
            )
            raise InputError(
                f"{log} holds the latest changes to {store_path(old)}, which has been renamed or moved "
                f"without it. {remedy} it beside its store, under the store's name with -wal added. "
                "If you deleted that store, delete the log too."
            )


def _ladders_with(part: str, beside: Path) -> list[Path]:
    files = sorted(store_path(beside).parent.glob(f"?*.{part}"))
    return [beside.parent / file.stem for file in files]


def _has_log(ladder: Path) -> bool:
    """An empty log holds nothing that the store lacks."""
    with suppress(FileNotFoundError):
        return store_path(ladder, "sqlite-wal").stat().st_size > 0
    return False


def _moves(old: Path, new: Path) -> str:
    parts = [part for part in _PARTS if store_path(old, part).exists()]
    return "\n".join(_move(store_path(old, part), store_path(new, part)) for part in parts)


def _move(old: Path, new: Path) -> str:
    return "  " + shell.move(str(old), str(new))
