"""Reads text however an editor or a spreadsheet saved it."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

from arena.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def read_text(path: Path, limit: int, shown: str = "", on_guess: Callable[[str], None] | None = None) -> str:
    """The text of a file of at most `limit` bytes, which messages call `shown`.

    With `on_guess`, what looks like Western European text from Windows is read as that, with a warning.
    """
    return _with_plain_newlines(read_exactly(path, limit, shown, on_guess)[0])


def read_exactly(
    path: Path, limit: int, shown: str = "", on_guess: Callable[[str], None] | None = None
) -> tuple[str, str]:
    """As `read_text`, but with the encoding, in which the text gives the very same bytes again."""
    shown = shown or str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{shown}: cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{shown}: the file is larger than the limit of {limit // 1024:,} KiB.")
    if on_guess and (western := _as_western(data)):
        sample = re.findall(r"\w*[^\0-\x7f]\w*", western)[0]
        on_guess(
            f'{shown} is not Unicode, and is read as Windows-1252. If "{sample}" is wrong, save it as UTF-8.'
        )
        return western, "cp1252"
    return _decoded(data, shown), _exact_encoding(data)


def _as_western(data: bytes) -> str | None:
    """Whole words of high bytes indicate another script's code page."""
    has_utf_8 = not data.decode(errors="ignore").isascii()
    if data.isascii() or has_utf_8 or encoding_of(data) != "utf-8" or re.search(b"[\x80-\xff]{3}", data):
        return None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return None


def decode_text(data: bytes, source: str) -> str:
    """UTF-8, UTF-16 or UTF-32 as text, with no byte order mark and with plain newlines.

    A legacy code page is refused, since its bytes do not say which one it is.
    """
    return _with_plain_newlines(_decoded(data, source))


def _decoded(data: bytes, source: str) -> str:
    encoding = _exact_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
        raise InputError(f"{source}:{line}: this is not Unicode text. Save the file as UTF-8.") from None


def _with_plain_newlines(text: str) -> str:
    return re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff"))


def encoding_of(data: bytes) -> str:
    """A codec that drops the byte order mark of UTF-16 and UTF-32."""
    exact = _exact_encoding(data)
    return exact[:-3] if data.startswith(tuple(dict(_MARKS))) else exact


def _exact_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows by the zero in every other byte of its ASCII.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
