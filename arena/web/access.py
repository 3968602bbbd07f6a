"""Who may see what the server shows, and the headers that confine its pages."""

import ipaddress
import re
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.web.assets import policy
from arena.web.failure import failure, wants_json
from arena.web.secret import PARAMETER, Secret

_FOREIGN_HOST = (
    "This server answers only to localhost. To share it, start `arena serve` with --host, "
    "or have your proxy send `Host: localhost`."
)
_WRONG_SECRET = (
    "this secret is wrong or out of date. `arena serve` prints a new secret link each time it starts."
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Access:
    """Sets `request.state.private`, which only a visitor with the secret gets."""

    def __init__(self, app: ASGIApp, secret: Secret, shared: bool) -> None:
        self._app = app
        self._secret = secret
        self._shared = shared
        self._headers = {
            "content-security-policy": policy("served") + "; frame-ancestors 'none'",
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            "vary": "cookie, authorization",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        offered = _offered_secret(request)
        accepted = offered is not None and self._secret.accepts(offered)
        private = accepted or self._secret.accepts(request.cookies.get(self._secret.cookie_name, ""))
        request.state.private = private

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                headers["cache-control"] = "no-store" if private or offered else "no-cache"
                if accepted:
                    headers.append("set-cookie", self._cookie(request))
            await send(message)

        answer: ASGIApp = self._app
        if private:
            if PARAMETER in request.query_params and not wants_json(request):
                answer = _without_secret(request)
        # Another site can point a name of its own at 127.0.0.1, and would then be allowed to read us.
        elif not self._shared and not is_loopback(re.sub(r":\d+$", "", request.headers.get("host", ""))):
            answer = PlainTextResponse(_FOREIGN_HOST, 403)
        elif offered is not None:
            answer = failure(request, 403, _WRONG_SECRET)
        await answer(scope, receive, send_confined)

    def _cookie(self, request: Request) -> str:
        """`Strict` would hold it back when the link is followed from another site, such as a mail."""
        secure = "; Secure" * (request.headers.get("x-forwarded-proto") == "https")
        return f"{self._secret.cookie_name}={self._secret.value}; Path=/; HttpOnly; SameSite=Lax{secure}"


def _offered_secret(request: Request) -> str | None:
    """Only JSON routes read the header, since a proxy with a login may add its own to every page."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" and wants_json(request) else None
    return request.query_params.get(PARAMETER, bearer)


def _without_secret(request: Request) -> Response:
    """Takes it out of the address bar. With no host in the address, this also works behind a proxy."""
    rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != PARAMETER])
    path = quote(request.scope["path"].lstrip("/"), safe="/@")  # `//` would begin another host's address
    return RedirectResponse(f"/{path}?{rest}".rstrip("?"), 303)
