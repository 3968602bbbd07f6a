"""The server's addresses. docs/web.md describes them, and all of them only read."""

import mimetypes
from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena.errors import ArenaError, InputError
from arena.report.bot import bot_page
from arena.report.figures import Json
from arena.report.games import PAGE_SIZE, GameFilter, HighlightList, highlights, list_games
from arena.report.replays.stored import stored_replay
from arena.web.access import Access
from arena.web.assets import ASSETS, asset
from arena.web.links import ServerLinks
from arena.web.pages import Pages
from arena.web.query import game_filter, whole_number
from arena.web.reading import Reader
from arena.web.rendering import render

MOST_A_PAGE = 1000

Handler = Callable[[Pages, Request], str | Json]


def application(ladder: Path, *, shared: bool = False) -> Starlette:
    """`shared` says that other machines can reach it."""
    reader = Reader(ladder)

    def route(path: str, view: Handler) -> Route:
        def answer(request: Request) -> Response:
            with reader.pages(private=request.state.private) as pages:
                content = view(pages, request)
            return HTMLResponse(content) if isinstance(content, str) else JSONResponse(content)

        return Route(path, answer)

    return Starlette(
        routes=[Route("/static/{name}", _asset), *(route(path, view) for path, view in _VIEWS.items())],
        middleware=[Middleware(Access, shared=shared)],
        exception_handlers=dict.fromkeys((HTTPException, ArenaError, OSError), _failure),
    )


def _games(pages: Pages, request: Request) -> str:
    wanted, page = game_filter(request.query_params), whole_number(request.query_params, "page", 1)
    best = highlights(pages.store, wanted) if page == 1 and not (wanted.lost or wanted.fault) else ()
    return pages.games(wanted, list_games(pages.store, wanted, page), best)


def _bot(pages: Pages, request: Request) -> str:
    page = bot_page(pages.store, pages.standings, request.path_params["name"])
    bot = page.row.bot
    return pages.bot(page, highlights(pages.store, GameFilter(str(bot)), each=1) if bot.number else ())


def _standings_json(pages: Pages, _: Request) -> Json:
    return pages.standings.to_dict() | {"progress": asdict(pages.progress) if pages.progress else None}


def _bot_json(pages: Pages, request: Request) -> Json:
    return bot_page(pages.store, pages.standings, request.path_params["name"]).to_dict()


def _games_json(pages: Pages, request: Request) -> Json:
    query = request.query_params
    page, size = whole_number(query, "page", 1), whole_number(query, "limit", PAGE_SIZE, MOST_A_PAGE)
    return list_games(pages.store, game_filter(query), page, size).to_dict()


def _highlights_json(pages: Pages, request: Request) -> Json:
    best = highlights(pages.store, game_filter(request.query_params))
    return HighlightList(best).to_dict()


def _replay_json(pages: Pages, request: Request) -> Json:
    game = pages.store.games.find(request.path_params["id"])
    return stored_replay(pages.store, game, private=pages.private)


_VIEWS: dict[str, Handler] = {
    "/": lambda pages, _: pages.index(),
    "/head-to-head": lambda pages, _: pages.head_to_head(),
    "/stages": lambda pages, _: pages.stages(),
    "/bots/{name:path}": _bot,
    "/games": _games,
    "/games/{id}": lambda pages, request: pages.replay(request.path_params["id"]),
    "/api/standings": _standings_json,
    "/api/bots/{name:path}": _bot_json,
    "/api/games": _games_json,
    "/api/games/{id}": _replay_json,
    "/api/highlights": _highlights_json,
}


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ASSETS:
        raise HTTPException(404)
    return Response(asset(name), media_type=mimetypes.types_map[Path(name).suffix])


def _failure(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, InputError):
        status, message = 404, str(error)
    elif request.state.private:
        status, message = 503, str(error)
    else:  # the message names files, and may quote the ladder's
        status, message = 503, "the ladder cannot be read right now. `arena standings` says why."
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    page = render("failure", links=ServerLinks(), heading=HTTPStatus(status).phrase, message=message)
    return HTMLResponse(page, status, headers)
