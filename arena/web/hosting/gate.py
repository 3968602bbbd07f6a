"""What every request to a host passes through: its prefix, its sender's limits, and the answer's headers."""

import asyncio
from contextlib import ExitStack

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.web.assets import policy
from arena.web.hosting import limits
from arena.web.hosting.bodies import announced_size, discard
from arena.web.hosting.connections import Connection
from arena.web.hosting.refusals import Refusals
from arena.web.hosting.visitors import Visitors
from arena.web.links import ServerLinks

_HEADERS = {
    "content-security-policy": policy("served") + "; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # with no-referrer, a form's origin would be `null`
    "vary": "cookie, authorization",
}
_WAY_IN = ("/login", "/me")


class Gate:
    """Sets `account` and `links` in `request.state`."""

    def __init__(self, app: ASGIApp, visitors: Visitors, refusals: Refusals, links: ServerLinks) -> None:
        self._app, self._visitors, self._refusals, self._links = app, visitors, refusals, links
        self._entrant_requests = limits.AtOnce(limits.ENTRANT_REQUESTS, "requests")
        self._address_rate = limits.RateLimit(limits.ADDRESS_RATE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = self._visitors.public.without_prefix(scope["path"])
        request = Request(scope)
        request.state.account, request.state.links = None, self._links
        exchange = _Exchange(request, receive, send)
        with ExitStack() as stack:
            try:
                await self._admit(request, stack)
                await self._app(scope, exchange.receive, exchange.send)
            except Exception as error:
                refusal = await self._refusals.answer(request, error)
                await refusal(scope, exchange.receive, exchange.send)

    async def _admit(self, request: Request, stack: ExitStack) -> None:
        scope = request.scope
        parts = (scope["raw_path"], scope["query_string"], *map(b": ".join, scope["headers"]))
        if sum(map(len, parts)) > limits.HEADER_BYTES:
            raise HTTPException(431, "the address and the headers of this request are too long.")
        account = request.state.account = await self._visitors.account(request)
        if account:
            await self._visitors.pace(account)
            stack.enter_context(self._entrant_requests.one_more(account.id))
            stack.enter_context(request.state.connection.for_entrant())
        elif not self._address_rate.allows(self._visitors.address(request)):
            await asyncio.sleep(limits.PENALTY_SECONDS)
            if not (scope["path"] in _WAY_IN or scope["path"].startswith("/static/")):
                raise limits.too_many("too many requests have come from your address. Log in, or wait.")


class _Exchange:
    """One request's messages. While the application works, it keeps the time and the connection does not."""

    def __init__(self, request: Request, receive: Receive, send: Send) -> None:
        self._request, self._receive, self._send = request, receive, send
        self._unread = announced_size(request.headers) != 0
        self._connection: Connection = request.state.connection
        self._connection.abort_after(None)

    async def receive(self) -> Message:
        message = await self._receive()
        self._unread = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._connection.abort_after(limits.ANSWER_SECONDS)
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            public = not self._request.state.account and message["status"] == 200
            headers["cache-control"] = "no-cache" if public else "no-store"
            if self._unread:
                headers["connection"] = "close"
        elif self._unread:
            await self._send({**message, "more_body": True})
            await discard(self._receive)
            message = {"type": "http.response.body"}
        await self._send(message)
