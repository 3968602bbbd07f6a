"""The server's addresses. docs/web.md describes them, and all of them only read."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena.errors import ArenaError, InputError
from arena.record.replay import Replay
from arena.report.appeal.appeal import own_replay
from arena.report.figures import Json
from arena.report.games import PAGE_SIZE, GameFilter, HighlightList, highlights, list_games
from arena.report.replays.stored import stored_replay
from arena.web.access import Access
from arena.web.assets import ASSETS, MEDIA_TYPES, asset
from arena.web.failure import failure
from arena.web.pages import Pages
from arena.web.public import check_public, with_words_hidden
from arena.web.query import game_filter, whole_number
from arena.web.reading import Reader
from arena.web.secret import Secret

MOST_A_PAGE = 1000

Handler = Callable[[Pages, Request], str | Json]


def application(ladder: Path, secret: Secret, *, shared: bool = False) -> Starlette:
    """`shared` says that other machines can reach it."""
    reader = Reader(ladder)

    def route(path: str, view: Handler) -> Route:
        def answer(request: Request) -> Response:
            with reader.pages(private=request.state.private) as pages:
                return response_of(view(pages, request))

        return Route(path, answer)

    return Starlette(
        routes=[Route("/static/{name}", static_file), *(route(path, view) for path, view in VIEWS.items())],
        middleware=[Middleware(Access, secret=secret, shared=shared)],
        exception_handlers=dict.fromkeys((HTTPException, ArenaError, OSError), _failure),
    )


def response_of(content: str | Json) -> Response:
    return HTMLResponse(content) if isinstance(content, str) else JSONResponse(content)


def _visible(pages: Pages, name: str) -> str:
    if not pages.private:
        check_public(pages.store, name)
    return name


def _filter(pages: Pages, request: Request) -> GameFilter:
    wanted = game_filter(request.query_params)
    for name in filter(None, (wanted.bot, wanted.against)):
        _visible(pages, name)
    return wanted


def _games(pages: Pages, request: Request) -> str:
    wanted, page = _filter(pages, request), whole_number(request.query_params, "page", 1)
    best = highlights(pages.store, wanted) if page == 1 and not (wanted.lost or wanted.fault) else ()
    return pages.games(wanted, list_games(pages.store, wanted, page), best)


def _bot(pages: Pages, request: Request) -> str:
    page = pages.bots.named(_visible(pages, request.path_params["name"]))
    return pages.bot(page, pages.bots.highlights([page.row.bot])[page.row.bot])


def _replay(pages: Pages, request: Request) -> str:
    if own := _own_replay(pages, request):
        return pages.replay(own)
    game = pages.store.games.find(request.path_params["id"])
    return pages.replay(stored_replay(pages.store, game, private=pages.private))


def _own_replay(pages: Pages, request: Request) -> Replay | None:
    """None unless the visitor is an entrant who played in the game."""
    if not pages.entrant:
        return None
    replay = own_replay(pages.store, request.path_params["id"], pages.entrant)
    return replay if pages.entrant.shown in replay["seats"] else None


def _standings_json(pages: Pages, _: Request) -> Json:
    return pages.standings.to_dict() | {"progress": asdict(pages.progress) if pages.progress else None}


def _bot_json(pages: Pages, request: Request) -> Json:
    return pages.bots.named(_visible(pages, request.path_params["name"])).to_dict()


def _games_json(pages: Pages, request: Request) -> Json:
    query = request.query_params
    page, size = whole_number(query, "page", 1), whole_number(query, "limit", PAGE_SIZE, MOST_A_PAGE)
    return list_games(pages.store, _filter(pages, request), page, size).to_dict()


def _highlights_json(pages: Pages, request: Request) -> Json:
    best = highlights(pages.store, _filter(pages, request))
    return HighlightList(best).to_dict()


def _replay_json(pages: Pages, request: Request) -> Json:
    if own := _own_replay(pages, request):
        return own
    replay = stored_replay(pages.store, pages.store.games.find(request.path_params["id"]), private=True)
    return replay if pages.private else with_words_hidden(replay)


VIEWS: dict[str, Handler] = {
    "/": lambda pages, _: pages.index(),
    "/head-to-head": lambda pages, _: pages.head_to_head(),
    "/stages": lambda pages, _: pages.stages(),
    "/bots/{name:path}": _bot,
    "/games": _games,
    "/games/{id}": _replay,
    "/api/standings": _standings_json,
    "/api/bots/{name:path}": _bot_json,
    "/api/games": _games_json,
    "/api/games/{id}": _replay_json,
    "/api/highlights": _highlights_json,
}


def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ASSETS:
        raise HTTPException(404)
    return Response(asset(name), media_type=MEDIA_TYPES[Path(name).suffix])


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
    return failure(request, status, message, headers)
