"""An entrant's pages, and logging in to them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from operator import itemgetter
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from arena.bots.archives import SUFFIXES
from arena.bots.intake import LEFT_OUT, MAX_BYTES, MAX_FILES
from arena.errors import ArenaError
from arena.host.accounts import SESSION_SECONDS, Account
from arena.report.figures import Json
from arena.text import plural
from arena.web.hosting.bodies import small_body
from arena.web.hosting.desk import Desk
from arena.web.hosting.entrant_api import version_in
from arena.web.hosting.results import OwnBot, Results
from arena.web.hosting.visitors import Visitors
from arena.web.links import ServerLinks
from arena.web.rendering import render
from arena.web.viewer import viewer_data

_RESULTS_SECONDS = 0.1
"""How long "My bot" waits for the ratings. Without them it shows the rest, and they follow."""
_LAST_MINUTES = 600
_PACKING = {
    "leftOut": LEFT_OUT.pattern,
    "suffixes": [".py", *SUFFIXES],
    "mostBytes": MAX_BYTES,
    "mostFiles": MAX_FILES,
}


class EntrantPages:
    def __init__(self, desk: Desk, results: Results, visitors: Visitors, links: ServerLinks) -> None:
        self._desk, self._portal, self._results = desk, desk.portal, results
        self._visitors, self._links = visitors, links

    def routes(self) -> list[Route]:
        return [
            Route("/me", self._home),
            Route("/me/logs", self._private(self._log)),
            Route("/me/receipts/{task}", self._private(self._receipt)),
            Route("/me/receipts/{task}/games/{game}", self._private(self._replay)),
            Route("/login", self._log_in, methods=["GET", "POST"]),
            Route("/logout", self._log_out, methods=["POST"]),
        ]

    async def _home(self, request: Request) -> Response:
        if not (account := request.state.account):
            return self._page("hosting/login", problem="")
        status = await self._desk.read(self._portal.status, account)
        own = None
        if status["playing"]:
            with suppress(TimeoutError, ArenaError):  # handing in must work even if the standings do not
                async with asyncio.timeout(_RESULTS_SECONDS):
                    own = await self._results.own_bot(account, status["playing"])
        every = "all" in request.query_params
        return await self._desk.read(lambda _: self._my_bot(status, own, every), account)

    def _my_bot(self, status: Json, own: OwnBot | None, every_receipt: bool) -> Response:
        page, tables = own or (None, "")
        tasks = [*status["submissions"], *status["activations"], *status["practice"]]
        left = _seconds_between(status["now"], status["deadline"]) if status["deadline"] else 0
        soon = any(map(_is_open, tasks)) or 0 < left < _LAST_MINUTES or (status["playing"] and not page)
        return self._page(
            "hosting/me",
            me=status,
            page=page,
            tables=tables,
            rows={line.row.bot.number: line.row for line in page.versions} if page else {},
            tasks=sorted(tasks, key=itemgetter("received"), reverse=True),
            every_receipt=every_receipt,
            time_left=time_left(left),
            packing=_PACKING | {"mostUpload": status["quota"]["max_upload"]},
            refresh=1 if soon else 3,
        )

    def _log(self, account: Account, request: Request) -> Response:
        version = self._portal.version(account, version_in(request))
        return self._page("hosting/log", **self._portal.logs(account, version)["logs"][0])

    def _receipt(self, account: Account, request: Request) -> Response:
        task = self._portal.task(account, request.path_params["task"])
        return self._page("hosting/receipt", task=task, **({"refresh": 1} if _is_open(task) else {}))

    def _replay(self, account: Account, request: Request) -> Response:
        task, game = request.path_params["task"], request.path_params["game"]
        replay = self._portal.practice_replay(account, task, game)
        return self._page("replay", game=viewer_data(replay), bots=(), practice=self._links.receipt(task))

    async def _log_in(self, request: Request) -> Response:
        if request.method != "POST":
            return self._to_home()
        origin = self._visitors.own_origin(request)
        form = parse_qs((await small_body(request)).decode(errors="replace"))
        token = "".join(form.get("token", [""])[0].split()).strip("\"'")  # a mail may have wrapped it
        try:
            account = await self._visitors.owner(request, token)
        except HTTPException as error:
            refusal = self._page("hosting/login", problem=error.detail)
            return HTMLResponse(refusal.body, error.status_code, error.headers)
        await self._visitors.pace(account)
        session = await self._desk.write(account, lambda: self._portal.log_in(token))
        return self._with_cookie(session, origin)

    async def _log_out(self, request: Request) -> Response:
        origin, session = self._visitors.own_origin(request), self._visitors.session(request)
        if session and request.state.account:
            await self._desk.write(request.state.account, lambda: self._portal.log_out(session))
        return self._with_cookie(None, origin)

    def _with_cookie(self, session: str | None, origin: str) -> Response:
        """`strict` would hold it back when a link is followed from another site, such as a mail."""
        response = self._to_home()
        response.set_cookie(
            self._visitors.public.cookie_name,
            session or "",
            max_age=SESSION_SECONDS if session else 0,
            path=self._links.at("/"),
            secure=origin.startswith("https:"),
            httponly=True,
            samesite="lax",
        )
        return response

    def _private(
        self, view: Callable[[Account, Request], Response]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            account = request.state.account
            return await self._desk.read(view, account, request) if account else self._to_home()

        return answer

    def _to_home(self) -> Response:
        return RedirectResponse(self._links.at("/me"), 303)

    def _page(self, template: str, **values: object) -> Response:
        ladder = {"name": self._portal.ladder.name}  # all that the masthead reads of the standings
        shared = {"links": self._links, "section": "me", "has_stages": self._results.has_stages}
        return HTMLResponse(render(template, standings=ladder, **shared, **values))


def time_left(seconds: float) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    if seconds <= 0:
        return ""
    minutes, hours, days = int(seconds // 60), int(seconds // 3600), int(seconds // 86_400)
    if seconds < _LAST_MINUTES:
        return f"{minutes} min {int(seconds % 60)} s".removeprefix("0 min ")
    if days:
        return f"{plural(days, 'day')} {hours % 24} h"
    return f"{hours} h {minutes % 60} min".removeprefix("0 h ")


def _seconds_between(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def _is_open(task: Json) -> bool:
    return task["state"] in ("received", "checking")
