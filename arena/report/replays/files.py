"""Files of replays, as `export`, `match --replays` and `report` write them."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path

from arena.config.encoding import encoding_of
from arena.errors import InputError
from arena.record.identity import game_id, parse_game_id
from arena.record.reading import SavedGame, read_replay

LONGEST_PART = 2**20
"""In characters: the most that is parsed at once, since junk can take 30 times its size in memory.

Nearly every replay is shorter. A longer one is read event by event, and refused at the first that is wrong.
"""
LONGEST_REPLAY = 64 * 2**20
"""In characters. A file may hold any number of replays."""

_EVENTS = re.compile(r'"events"\s*:\s*\[')
_COMMA = re.compile(r"\s*,?\s*")
_END = re.compile(r"\s*\]\s*\}\s*")
_INCOMPLETE = "this is not JSON, or it is incomplete."


class _Unreadable(InputError):
    """It names the file already."""


def saved_games(path: Path, holding: str = "") -> Iterator[SavedGame]:
    """With `holding`, only those whose JSON has that text near its start are read."""
    for line, group in groupby(_parts(path), key=lambda part: part[0]):
        parts = (text for _, text in group)
        start = next(parts)
        more = next(parts, None)
        if holding not in start or (more is None and not start.strip()):
            continue
        try:
            yield (
                read_replay(json.loads(start)) if more is None else _long_replay(start, chain([more], parts))
            )
        except (ValueError, RecursionError):
            raise InputError(f"{path}:{line}: {_INCOMPLETE}") from None
        except _Unreadable:
            raise
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None


def saved_game(path: Path, id_text: str | None) -> SavedGame:
    """The game with this id, or else the first."""
    wanted = "" if id_text is None else game_id(*parse_game_id(id_text))
    for game in saved_games(path, wanted and json.dumps(wanted)):
        if wanted in ("", game_id(game.origin.tag, game.record.number)):
            return game
    raise InputError(f"{path} has no game {wanted}".rstrip() + ".")


def _long_replay(start: str, more: Iterator[str]) -> SavedGame:
    events = _EVENTS.search(start)
    if not events:
        raise InputError(f"this is not a replay: it has no events in its first {LONGEST_PART:,} characters.")
    return read_replay(json.loads(start[: events.end()] + "]}"), _events(start[events.end() :], more))


def _events(text: str, more: Iterator[str]) -> Iterator[object]:
    """The items of the list that `text` begins inside, and that ends the replay."""
    decode, at = json.JSONDecoder().raw_decode, 0
    while True:
        if len(text) - at < LONGEST_PART // 2 and (part := next(more, "")):
            text, at = text[at:] + part, 0
        if _END.fullmatch(text, at):
            return
        comma = _COMMA.match(text, at)
        try:
            event, at = decode(text, comma.end() if comma else at)
        except ValueError:
            raise InputError(_INCOMPLETE) from None
        yield event


def _parts(path: Path) -> Iterator[tuple[int, str]]:
    """Each object's text in parts of about `LONGEST_PART`, with its first line's number.

    An object ends with its line, or at a lone `}` if `jq` has indented it.
    """
    part = io.StringIO()
    number, first, size, indented = 1, 1, 0, False
    for line in _lines(path):
        if not size:
            first, indented = number, line.strip() == "{"
        size += part.write(line)
        if size > LONGEST_REPLAY:
            raise _Unreadable(f"{path}:{first}: a replay can have {LONGEST_REPLAY:,} characters at most.")
        number += line.endswith("\n")
        if line.endswith("\n") and (not indented or line.rstrip() == "}"):
            size = 0
        if not size or part.tell() >= LONGEST_PART:
            yield first, part.getvalue()
            part = io.StringIO()
    if part.tell():
        yield first, part.getvalue()


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file, io.TextIOWrapper(file, encoding_of(file.peek(64)[:64])) as text:
            while line := text.readline(LONGEST_PART):
                yield line.lstrip("\ufeff")
    except OSError as error:
        raise _Unreadable(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise _Unreadable(f"{path}: this is not Unicode text, so it is not a file of replays.") from None
