"""The address at which entrants reach a host."""

import hashlib
import re
from dataclasses import dataclass

from arena.errors import InputError

_URL = re.compile(
    r"(https?)://([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::(\d{1,5}))?((?:/[\w~-][\w.~-]{0,99}){0,10})/?",
    re.ASCII | re.IGNORECASE,
)
_OWN_PATHS = re.compile(r"/(api|me)(/.*)?|/(bots|games|stages|head-to-head|static|login|logout)")
_USUAL_PORT = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicAddress:
    origin: str
    """As a browser writes it, such as `https://contest.example`."""
    prefix: str = ""
    """Such as `/uno`."""
    given: bool = False
    """Whether the organiser gave it. If not, visitors may know the machine by any name."""

    @classmethod
    def parse(cls, url: str) -> "PublicAddress":
        found = _URL.fullmatch(url.strip())
        if not found or int(found[3] or 0) > 65535:
            raise InputError(
                f'--url: "{url}" must be an address such as https://contest.example/uno/, '
                "in ASCII, with no login, `?` or `#`."
            )
        scheme, host, port, prefix = found[1].lower(), found[2].lower(), int(found[3] or 0), found[4]
        if _OWN_PATHS.fullmatch(prefix):  # it could not tell whether a proxy had taken the prefix off
            raise InputError(f"--url: the host has its own pages at {prefix}/. Choose another path.")
        return cls(f"{scheme}://{host}" + f":{port}" * (port not in (0, _USUAL_PORT[scheme])), prefix, True)

    @property
    def url(self) -> str:
        return f"{self.origin}{self.prefix}/"

    @property
    def cookie_name(self) -> str:
        """A browser shares cookies between the ports of one machine."""
        return "arena-session-" + hashlib.sha256(self.url.encode(errors="replace")).hexdigest()[:12]

    def without_prefix(self, path: str) -> str:
        if path == self.prefix or path.startswith(self.prefix + "/"):
            return path.removeprefix(self.prefix) or "/"
        return path
