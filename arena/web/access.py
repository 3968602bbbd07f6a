"""Who may see what the server shows, and the headers that confine its pages."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.web.assets import policy

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_FOREIGN_HOST = "This server answers only to localhost. To share it, start `arena serve` with --host."


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Access:
    """Sets `request.state.private`, which only a visitor at this machine of an unshared server gets."""

    def __init__(self, app: ASGIApp, shared: bool) -> None:
        self._app = app
        self._shared = shared
        self._headers = {
            "content-security-policy": policy("served") + "; frame-ancestors 'none'",
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            "cache-control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        headers = Headers(scope=scope)
        # Another site can point a name of its own at 127.0.0.1, and would then be allowed to read us.
        if not self._shared and not is_loopback(re.sub(r":\d+$", "", headers.get("host", ""))):
            await PlainTextResponse(_FOREIGN_HOST, 403)(scope, receive, send_confined)
            return
        relayed = any(name in headers for name in _PROXY_HEADERS)
        scope.setdefault("state", {})["private"] = not (self._shared or relayed)
        await self._app(scope, receive, send_confined)
