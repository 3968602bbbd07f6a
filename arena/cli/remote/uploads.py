"""From a `BOT`, as an entrant types it, to the bytes that are sent. The host alone judges them."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from arena.bots.archives import SUFFIXES, is_archive
from arena.bots.folders import read_folder
from arena.bots.intake import MAX_BYTES
from arena.bots.package import Package
from arena.bots.sources import NotABot, find_bot
from arena.config.bots import split_bot
from arena.errors import InputError
from arena.text import printable

_LONGEST_NAME = 100


class Upload(NamedTuple):
    filename: str
    content: bytes


def version_in(text: str) -> int | None:
    """That of `2`, `v2`, `@2` or `Otter@2`."""
    found = re.fullmatch(r"(?:.*@|[vV])?0*([1-9][0-9]{0,8})", text.strip())
    return int(found[1]) if found else None


def pack(bot: str) -> Upload:
    """A file as it is, and a folder as a zip of the files that count."""
    if split_bot(bot)[0]:
        raise InputError("a host knows your name from your token. Give only the path, with no NAME=.")
    # Unlike on a ladder, the entrant's own folder wins over an example of that name.
    path = Path(bot) if bot and os.path.exists(bot) else find_bot(bot).path  # noqa: PTH110 (never raises)
    name = printable(Path(os.path.abspath(path)).name)[-_LONGEST_NAME:]  # noqa: PTH100 (a link keeps its name)
    try:
        if path.is_dir():
            return Upload(f"{name or 'bot'}.zip", Package.of(read_folder(path)).archive)
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            raise InputError(f"a bot is a folder, or a file of at most {MAX_BYTES >> 20} MiB.")
        content = path.read_bytes()
        # A host takes a file by its name's ending, and then tells the kind of archive by its bytes.
        return Upload(name + ".zip" * (is_archive(content) and not name.lower().endswith(SUFFIXES)), content)
    except InputError as error:
        raise NotABot(path, str(error)) from None
    except OSError as error:
        raise NotABot(error.filename or path, f"cannot be read: {error.strerror}.") from None
