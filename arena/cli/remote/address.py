"""A host's address, from the ways in which people paste it."""

import re
from collections.abc import Container
from urllib.parse import urlsplit

from arena.errors import InputError
from arena.host.accounts import TOKEN_PREFIX
from arena.web.access import is_loopback

QUOTES = "\"'`<>\u2018\u2019\u201c\u201d\u201e\xab\xbb"
MAX_LENGTH = 2000

_URL = re.compile(r"(?:(https?)://)?([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?(/[^?#]*)?([?#].*)?", re.I)
# A prefix may be /games/uno, so only what cannot be one is taken for a page of the host.
_PAGE = re.compile(
    r"(/(api/)?me(/(submissions|practice|activations|receipts|logs|results)(/.*)?)?"
    r"|/(login|logout|stages|head-to-head)|/games/[0-9a-f]+-[0-9]+|/bots/[^/]+@[0-9]+|^/games)$"
)
_USUAL_PORT = {"http": 80, "https": 443}


def host_url(text: str, known: Container[str] = ()) -> str:
    """One spelling of it, with no final slash. With no scheme it is https, unless it is `known` or local.

    >>> host_url("Club.example/uno/me")
    'https://club.example/uno'
    """
    text = text.strip().strip(QUOTES).strip()
    found = _URL.fullmatch(text) if len(text) <= MAX_LENGTH else None
    # What was typed is not repeated, since it may hold a token or a password.
    if not found or int(found[3] or 0) > 65535 or re.search(rf"{TOKEN_PREFIX}[0-9a-f]{{20}}", found[2]):
        raise InputError(
            "this is not the address of a host. Give the one that the organiser sent you, "
            "such as https://club.example/uno/, with no token or password in it."
        )
    host, port = found[2].lower(), int(found[3] or 0)
    prefix = _PAGE.sub("", re.sub("/+", "/", found[4] or "").rstrip("/"))
    if not re.fullmatch(r"[\w.~%/-]*", prefix):
        raise InputError("the address has a space or a stray sign in its path. Check it.")

    def under(scheme: str) -> str:
        return f"{scheme}://{host}" + f":{port}" * (port not in (0, _USUAL_PORT[scheme])) + prefix

    if found[1]:
        return under(found[1].lower())
    plain = under("https") not in known and (under("http") in known or is_loopback(host))
    return under("http" if plain else "https")


def is_local(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")
