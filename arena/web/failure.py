"""An error, as a page or as JSON."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from arena.web.links import ServerLinks
from arena.web.rendering import render


def wants_json(request: Request) -> bool:
    return str(request.scope["path"]).startswith("/api/")


def failure(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    if wants_json(request):
        return JSONResponse({"error": message}, status, headers)
    links = getattr(request.state, "links", ServerLinks())
    page = render("failure", links=links, heading=HTTPStatus(status).phrase, message=message)
    return HTMLResponse(page, status, headers)
