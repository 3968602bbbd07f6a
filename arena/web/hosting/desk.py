"""The portal for the event loop: takes uploads in, and reads what belongs to an entrant."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

from starlette.requests import Request

from arena.errors import InputError
from arena.host.accounts import Account
from arena.host.portal import Portal
from arena.host.tasks import TaskKind
from arena.report.figures import Json
from arena.web.hosting import limits
from arena.web.hosting.bodies import announced_size, chunks
from arena.web.hosting.threads import Threads, Turns
from arena.web.hosting.visitors import entrant

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

_MULTIPART = (
    "send the file itself as the body, not a form. "
    "With curl, use `--data-binary @bot.zip` in place of `-F`, and add `?filename=bot.zip` to the address."
)


class Desk:
    def __init__(self, portal: Portal) -> None:
        self.portal = portal
        self._uploads = limits.AtOnce(limits.ENTRANT_UPLOADS, "uploads")
        self._spooling, self._writing, self._reading = Threads(2), Threads(4), Threads(1)
        self._writers, self._readers = Turns(), Turns()

    async def read(
        self,
        work: Callable[Concatenate[Account, Arguments], Result],
        account: Account,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        async with self._readers.of(account.id):
            return await self._reading.run(lambda: work(account, *arguments, **named))

    async def write(self, account: Account, work: Callable[[], Result]) -> Result:
        async with self._writers.of(account.id):
            return await self._writing.run(work)

    async def use_version(self, request: Request, kind: TaskKind, version: int | None) -> Json:
        account, received = entrant(request), _last_byte_at(request)
        return await self.write(account, lambda: self.portal.use_version(account, kind, version, received))

    async def upload(self, request: Request, kind: TaskKind) -> Json:
        account, filename = entrant(request), request.query_params.get("filename", "")
        if request.headers.get("content-type", "").lower().startswith("multipart/"):
            raise InputError(_MULTIPART)
        size, began = announced_size(request.headers) or 0, _last_byte_at(request)
        with self._uploads.one_more(account.id), ExitStack() as stack:
            upload = await self._spooling.run(self.portal.begin_upload, account, kind, filename, size, began)
            stack.enter_context(upload)
            async for chunk in chunks(request, limits.UPLOAD_SECONDS):
                await self._spooling.run(upload.write, chunk)
            received = _last_byte_at(request)
            return await self.write(
                account, lambda: self.portal.finish_upload(account, kind, upload, received)
            )


def _last_byte_at(request: Request) -> float:
    """Not the time now, since the bytes may have waited for a thread or the disk."""
    return float(request.state.connection.last_byte_at)
