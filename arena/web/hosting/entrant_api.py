"""An entrant's JSON routes. docs/web.md describes them."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from arena.errors import InputError
from arena.host.tasks import TaskKind
from arena.web.hosting.bodies import announced_size
from arena.web.hosting.desk import Desk
from arena.web.hosting.results import Results
from arena.web.hosting.visitors import entrant
from arena.web.query import whole_number


class EntrantApi:
    def __init__(self, desk: Desk, results: Results) -> None:
        self._desk, self._portal, self._results = desk, desk.portal, results

    def routes(self) -> list[Route]:
        return [
            Route("/api/me", self._status),
            Route("/api/me/logs", self._logs),
            Route("/api/me/results", self._own_results),
            Route("/api/me/submissions", self._submit, methods=["POST"]),
            Route("/api/me/practice", self._practise, methods=["POST"]),
            Route("/api/me/activations", self._activate, methods=["POST"]),
            Route("/api/me/submissions/{task}", self._task),
            Route("/api/me/practice/{task}", self._task),
            Route("/api/me/activations/{task}", self._task),
            Route("/api/me/practice/{task}/games/{game}", self._practice_replay),
        ]

    async def _status(self, request: Request) -> Response:
        return JSONResponse(await self._desk.read(self._portal.status, entrant(request)))

    async def _logs(self, request: Request) -> Response:
        return JSONResponse(await self._desk.read(self._portal.logs, entrant(request), version_in(request)))

    async def _own_results(self, request: Request) -> Response:
        account, version = entrant(request), version_in(request)
        own = await self._results.own_bot(
            account, await self._desk.read(self._portal.version, account, version)
        )
        return await self._desk.read(lambda _: JSONResponse(own.page.to_dict()), account)

    async def _submit(self, request: Request) -> Response:
        return JSONResponse(await self._desk.upload(request, TaskKind.SUBMISSION), 202)

    async def _practise(self, request: Request) -> Response:
        entrant(request)
        version, size = version_in(request), announced_size(request.headers)
        has_body = not version if size is None else size > 0  # some clients send even no body in chunks
        if not has_body and "filename" not in request.query_params:
            return JSONResponse(await self._desk.use_version(request, TaskKind.PRACTICE, version), 202)
        if version:
            raise InputError("practise with a file or with a `version`, but not with both.")
        return JSONResponse(await self._desk.upload(request, TaskKind.PRACTICE), 202)

    async def _activate(self, request: Request) -> Response:
        entrant(request)
        if not (version := version_in(request)):
            raise InputError("say which version to activate: add `?version=2` to the address.")
        return JSONResponse(await self._desk.use_version(request, TaskKind.ACTIVATION, version), 202)

    async def _task(self, request: Request) -> Response:
        task = request.path_params["task"]
        return JSONResponse(await self._desk.read(self._portal.task, entrant(request), task))

    async def _practice_replay(self, request: Request) -> Response:
        task, game = request.path_params["task"], request.path_params["game"]
        return JSONResponse(await self._desk.read(self._portal.practice_replay, entrant(request), task, game))


def version_in(request: Request) -> int | None:
    given = request.query_params.get("version", "").strip()
    return whole_number(request.query_params, "version", 1) if given else None
