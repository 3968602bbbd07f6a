"""The kit as a download. It is public, and is made once for each version of the ladder."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from arena.config.ladder import LadderConfig
from arena.host.portal import Portal
from arena.kit.files import FOLDER, kit_zip
from arena.web.hosting import limits
from arena.web.hosting.threads import Threads
from arena.web.hosting.visitors import Visitors

_HEADERS = {"Content-Disposition": f'attachment; filename="{FOLDER}.zip"'}


class KitDownload:
    def __init__(self, portal: Portal, visitors: Visitors) -> None:
        self._portal, self._visitors = portal, visitors
        self._made: tuple[LadderConfig, bytes] | None = None
        self._making, self._thread = asyncio.Lock(), Threads(1)
        self._downloads = limits.RateLimit(limits.KIT_DOWNLOADS)

    def routes(self) -> list[Route]:
        return [Route("/kit.zip", self._download)]

    async def _download(self, request: Request) -> Response:
        account = request.state.account
        if not self._downloads.allows(account.id if account else self._visitors.address(request)):
            raise limits.too_many("the kit has been downloaded too often from your address. Wait a moment.")
        async with self._making:
            ladder = self._portal.ladder
            if not self._made or self._made[0] is not ladder:
                self._made = ladder, await self._thread.run(kit_zip, ladder, self._visitors.public.url)
            return Response(self._made[1], media_type="application/zip", headers=_HEADERS)
