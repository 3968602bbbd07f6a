"""The status and the words for each thing that can go wrong."""

import sys
import traceback
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from arena.errors import ArenaError, InputError
from arena.host.portal import NotFound
from arena.host.quotas import Closed, OverQuota, TooLarge
from arena.text import printable
from arena.web.failure import failure
from arena.web.hosting.limits import Rate, RateLimit

_STATUSES = {Closed: 403, NotFound: 404, TooLarge: 413, OverQuota: 429}
_UNAVAILABLE = "the host has a problem, which is not your fault. Try again soon, or tell the organiser."
_REPORTS = Rate(0.1, 3)


class Refusals:
    def __init__(self) -> None:
        self._reports = RateLimit(_REPORTS)

    async def answer(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return failure(request, error.status_code, error.detail, error.headers)
        if isinstance(error, InputError):
            headers = {"Retry-After": str(error.retry_after)} if isinstance(error, OverQuota) else None
            return failure(request, _STATUSES.get(type(error), 400), str(error), headers)
        foreseen = isinstance(error, ArenaError | OSError)
        if self._reports.allows(None):  # the cause names files, so only the organiser reads it
            cause = error if foreseen else printable("".join(traceback.format_exception(error)))
            with suppress(OSError):
                print(f"The web server could not answer a request: {cause}", file=sys.stderr, flush=True)
        return failure(request, 503 if foreseen else 500, _UNAVAILABLE, {"Retry-After": "10"})
