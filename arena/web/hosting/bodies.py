"""Reads a request's body within fixed memory and time."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

from arena.web.hosting import limits

_DISCARD_IDLE_SECONDS = 3.0


def announced_size(headers: Headers) -> int | None:
    """None for a chunked body."""
    return None if "transfer-encoding" in headers else int(headers.get("content-length", 0))


async def chunks(request: Request, seconds: float) -> AsyncIterator[bytes]:
    until, more = time.monotonic() + seconds, True
    while more:
        try:
            message = await _next(request.receive, limits.BODY_IDLE_SECONDS, until)
        except TimeoutError:
            raise HTTPException(408, "the upload took too long, and was not kept. Send it again.") from None
        if message["type"] == "http.disconnect":
            raise HTTPException(400, "the upload was cut off, and was not kept. Send it again.")
        more = message.get("more_body", False)
        if message.get("body"):
            yield message["body"]


async def small_body(request: Request) -> bytes:
    body = b""
    async for chunk in chunks(request, limits.FORM_SECONDS):
        if len(body := body + chunk) > limits.FORM_BYTES:
            raise HTTPException(413, "this is far too long for a token. Paste only the token.")
    return body


async def discard(receive: Receive) -> None:
    """Closing a socket with unread bytes resets it, and the client would lose the answer."""
    until, left, more = time.monotonic() + limits.DISCARD_SECONDS, limits.DISCARD_BYTES, True
    with suppress(TimeoutError):
        while more and left > 0:
            message = await _next(receive, _DISCARD_IDLE_SECONDS, until)
            left, more = left - len(message.get("body", b"")), message.get("more_body", False)


async def _next(receive: Receive, idle: float, until: float) -> Message:
    if (left := until - time.monotonic()) <= 0:
        raise TimeoutError
    async with asyncio.timeout(min(idle, left)):
        return await receive()
