"""All the addresses of a host. docs/web.md describes them."""

from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.portal import Portal
from arena.report.figures import Json
from arena.web.hosting.address import PublicAddress
from arena.web.hosting.desk import Desk
from arena.web.hosting.entrant_api import EntrantApi
from arena.web.hosting.entrant_pages import EntrantPages
from arena.web.hosting.gate import Gate
from arena.web.hosting.kit import KitDownload
from arena.web.hosting.refusals import Refusals
from arena.web.hosting.results import Results
from arena.web.hosting.visitors import Visitors
from arena.web.links import ServerLinks
from arena.web.pages import Pages
from arena.web.routes import VIEWS, static_file

_OVERVIEWS = ("/", "/head-to-head", "/stages", "/api/standings")


def application(
    portal: Portal, database: HostDatabase, public: PublicAddress, *, trust_proxy: bool
) -> Starlette:
    """`database` is for the event loop's thread, which looks tokens up in it."""
    links = ServerLinks(public.prefix, hosted=True)
    visitors, refusals = Visitors(Accounts(database), public, trust_proxy), Refusals()
    desk, results = Desk(portal), Results(portal, links)
    app = Starlette(
        routes=[
            *EntrantApi(desk, results).routes(),
            *EntrantPages(desk, results, visitors, links).routes(),
            *KitDownload(portal, visitors).routes(),
            *(Route(path, partial(_public, results, visitors, path)) for path in VIEWS),
            Route("/static/{name}", _static),
        ],
        middleware=[Middleware(Gate, visitors=visitors, refusals=refusals, links=links)],
        exception_handlers={HTTPException: refusals.answer},
    )
    app.router.redirect_slashes = False  # it would lead to the address behind the proxy
    return app


async def _public(results: Results, visitors: Visitors, route: str, request: Request) -> Response:
    def view(pages: Pages) -> str | Json:
        return VIEWS[route](pages, request)

    key = (request.scope["path"], request.scope["query_string"])
    if route in _OVERVIEWS or key == ("/games", b""):
        answer = await results.overview(route, view)
    elif request.state.account:
        answer = await results.for_entrant(request.state.account, key, view)
    else:
        answer = await results.for_stranger(visitors.address(request), key, view)
    return answer.response()


async def _static(request: Request) -> Response:
    return static_file(request)
