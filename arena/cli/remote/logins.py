"""The entrant's tokens: as they are pasted, and as they are kept for each host."""

import json
import os
import re
import sys
import tempfile
from getpass import getpass
from pathlib import Path

from pydantic import TypeAdapter

from arena.cli.remote.address import QUOTES
from arena.config.encoding import encoding_of, read_text
from arena.config.new_files import check_space
from arena.errors import InputError
from arena.system.files import replace
from arena.system.folders import user_settings

VARIABLE = "ARENA_TOKEN"
MAX_TOKEN = 500
_MAX_FILE_BYTES = 2**20
_LOGINS = TypeAdapter(dict[str, str])


def clean_token(pasted: str, source: str) -> str:
    """Without what mail, chat and terminals add. `source` says where it came from."""
    token = re.sub(rf"\x1b\[20[01]~|[\s{QUOTES}\ufeff\u200b]", "", re.sub(r"(?i)^\W*bearer\s", "", pasted))
    if not re.fullmatch(rf"[!-~]{{1,{MAX_TOKEN}}}", token):
        what = "is not a token" if token else "is empty"
        raise InputError(f"{source} {what}. Copy the one that the organiser sent you.")
    return token


def token_from_environment() -> str | None:
    """An empty variable counts as none, since that is what CI makes of a secret that is missing."""
    pasted = os.environ.get(VARIABLE, "")
    return clean_token(pasted, VARIABLE) if pasted.strip() else None


def ask_for_token(url: str) -> str:
    if sys.stdin.isatty():
        try:
            pasted = getpass(f"Your token for {url} (it is not shown): ")
        except (EOFError, UnicodeError):
            pasted = ""
    else:
        piped = sys.stdin.buffer.read(8 * MAX_TOKEN)
        pasted = piped.decode(encoding_of(piped), errors="replace")
    if not pasted.strip() and (token := token_from_environment()):
        return token
    return clean_token(pasted, "what you entered")


def logins_file() -> Path:
    return user_settings() / "uno-arena" / "logins.json"


def read_logins() -> dict[str, str]:
    """The token for each host's address."""
    path = logins_file()
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        return {}
    try:
        return _LOGINS.validate_json(read_text(path, _MAX_FILE_BYTES).strip() or "{}")
    except ValueError:
        raise InputError(f"{path} is damaged. Delete it, and run `arena login` again.") from None


def keep_login(url: str, token: str) -> None:
    """The file is replaced whole, and only its owner can read it at any time."""
    path, logins = logins_file(), read_logins() | {url: token}
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(logins, indent=2) + "\n")
            replace(draft, path)
    except OSError as error:
        check_space(path, error)
        raise
