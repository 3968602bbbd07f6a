"""Files of replays, as `export`, `match --replays` and `report` write them."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from arena.config.encoding import encoding_of
from arena.errors import InputError
from arena.record.identity import game_id, parse_game_id
from arena.record.reading import SavedGame, read_replay

LONGEST_REPLAY = 64 * 2**20
"""In characters. A file may hold any number of replays."""


def saved_games(path: Path, holding: str = "") -> Iterator[SavedGame]:
    """With `holding`, only those whose JSON has that text are read."""
    for line, text in _objects(path):
        if holding in text:
            try:
                yield read_replay(json.loads(text))
            except (ValueError, RecursionError):
                raise InputError(f"{path}:{line}: this is not JSON, or it is incomplete.") from None
            except InputError as error:
                raise InputError(f"{path}:{line}: {error}") from None


def saved_game(path: Path, id_text: str | None) -> SavedGame:
    """The game with this id, or else the first."""
    wanted = "" if id_text is None else game_id(*parse_game_id(id_text))
    for game in saved_games(path, wanted and json.dumps(wanted)):
        if wanted in ("", game_id(game.origin.tag, game.record.number)):
            return game
    raise InputError(f"{path} has no game {wanted}".rstrip() + ".")


def _objects(path: Path) -> Iterator[tuple[int, str]]:
    """Each object's text, with its first line's number. One that `jq` has indented ends at a lone `}`."""
    parts: list[str] = []
    size = first = 0
    for number, line in enumerate(_lines(path), 1):
        if not parts:
            size, first = 0, number
        parts.append(line)
        size += len(line)
        if size > LONGEST_REPLAY:
            raise InputError(f"{path}:{first}: a replay can have {LONGEST_REPLAY:,} characters at most.")
        if parts[0].strip() != "{" or line.rstrip() == "}":
            text, parts = "".join(parts), []
            if text.strip():
                yield first, text
    if parts:
        yield first, "".join(parts)


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file, io.TextIOWrapper(file, encoding_of(file.peek(64)[:64])) as text:
            while line := text.readline(LONGEST_REPLAY + 1):
                yield line.lstrip("\ufeff")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise InputError(f"{path}: this is not Unicode text, so it is not a file of replays.") from None
