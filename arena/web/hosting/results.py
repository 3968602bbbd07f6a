"""A host's one way to the ladder's results. All visitors share one fit of the ratings."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from arena.config.ladder import LadderConfig
from arena.errors import ArenaError, InputError
from arena.host.accounts import Account
from arena.host.portal import NotFound, Portal
from arena.report.bot import BotPage, BotPages
from arena.report.figures import Json
from arena.report.standings.ladder import ladder_standings
from arena.report.standings.standings import Standings
from arena.store.store import Store
from arena.web.hosting import limits
from arena.web.hosting.cache import Cache
from arena.web.hosting.threads import RestingThread, Threads, Turns
from arena.web.links import ServerLinks
from arena.web.pages import Pages
from arena.web.public import public_standings
from arena.web.rendering import render
from arena.web.routes import response_of

View = Callable[[Pages], str | Json]
Made = TypeVar("Made")

_CACHE_BYTES = 16 * 2**20
_CACHE_ROWS = 100_000
_BYTES_A_KEY = 2 * limits.HEADER_BYTES


class Answer(NamedTuple):
    body: bytes
    media_type: str | None

    def response(self) -> Response:
        return Response(self.body, media_type=self.media_type)


class OwnBot(NamedTuple):
    page: BotPage
    tables: Markup
    """Its results by opponent and its faults, which are too long to render for each poll."""


class _Fit(NamedTuple):
    standings: Standings
    bots: BotPages


class Results:
    """Nothing that was made before an edit of the ladder, a rename, an erase or a void is served after it."""

    def __init__(self, portal: Portal, links: ServerLinks) -> None:
        self._portal, self._links = portal, links
        self._ladder, self._edits = portal.ladder, 0
        self._revisions: Cache[int] = Cache(fresh=0.25, stale=1)
        self._fits: Cache[_Fit] = Cache(fresh=1, stale=30)
        self._overviews, self._own, self._public = (
            Cache[Answer](fresh, stale, _CACHE_BYTES, lambda answer: len(answer.body) + _BYTES_A_KEY)
            for fresh, stale in ((0.5, 30), (2, 30), (2, 10))
        )
        self._bots: Cache[OwnBot] = Cache(6, 30, _CACHE_ROWS, _rows_in)
        self._watcher, self._fitter, self._for_all = Threads(1), Threads(1), Threads(1)
        self._for_entrants, self._for_strangers = Threads(2), RestingThread()
        self._turns = Turns()
        self._waiting = 0
        self.has_stages = False
        """As of the last page that was made, for those that need no standings."""

    async def overview(self, key: Hashable, view: View) -> Answer:
        """One of the few pages that are the same for everyone."""
        edition = await self._edition()
        return await self._overviews.get((edition, key), partial(self._make, self._for_all, _answering(view)))

    async def for_entrant(self, account: Account, key: Hashable, view: View) -> Answer:
        make = partial(self._in_turn, account, _answering(view))
        return await self._own.get((await self._edition(), account.id, key), make)

    async def own_bot(self, account: Account, version: int) -> OwnBot:
        def view(pages: Pages) -> OwnBot:
            page = pages.bots.named(f"{account.name}@{version}")
            return OwnBot(page, Markup(render("hosting/results", page=page, links=self._links)))

        make = partial(self._in_turn, account, view)
        return await self._bots.get((await self._edition(), account.id, version), make)

    async def for_stranger(self, address: str, key: Hashable, view: View) -> Answer:
        async def make() -> Answer:
            if self._waiting >= limits.WAITING_PAGES:
                raise HTTPException(503, "the host is busy. Log in, or try again soon.", {"Retry-After": "5"})
            self._waiting += 1
            try:
                async with self._turns.of(address):
                    return await self._make(self._for_strangers, _answering(view))
            finally:
                self._waiting -= 1

        return await self._public.get((await self._edition(), key), make)

    async def _edition(self) -> tuple[int, int]:
        revision = await self._revisions.get(None, partial(self._watcher.run, self._revision))
        if self._portal.ladder is not self._ladder:
            self._ladder, self._edits = self._portal.ladder, self._edits + 1
        return self._edits, revision

    async def _in_turn(self, account: Account, view: Callable[[Pages], Made]) -> Made:
        async with self._turns.of(account.id):
            return await self._make(self._for_entrants, view, account)

    async def _make(
        self, threads: Threads, view: Callable[[Pages], Made], account: Account | None = None
    ) -> Made:
        edition = await self._edition()
        fit = await self._fits.get(edition, partial(self._fitter.run, _fit, self._ladder))
        return await threads.run(self._render, fit, view, account)

    def _revision(self) -> int:
        with Store.for_hosting(self._ladder.path) as store:
            return store.revision()

    def _render(self, fit: _Fit, view: Callable[[Pages], Made], account: Account | None) -> Made:
        with Store.for_hosting(self._ladder.path) as store, store.snapshot():
            pages = Pages(
                *(store, fit.standings, self._links),
                progress=store.running.progress(),
                entrant=store.entries.find(account.name) if account else None,
                shared_bots=fit.bots,
            )
            self.has_stages = pages.has_stages
            try:
                return view(pages)
            except InputError as error:
                raise NotFound(str(error)) from error


def _answering(view: View) -> Callable[[Pages], Answer]:
    def answer(pages: Pages) -> Answer:
        response = response_of(view(pages))
        return Answer(bytes(response.body), response.media_type)

    return answer


def _rows_in(own: OwnBot) -> int:
    return len(own.page.versions) + len(own.page.opponents) + len(own.page.faults)


def _fit(ladder: LadderConfig) -> _Fit:
    with Store.for_hosting(ladder.path) as store, store.snapshot():
        try:
            standings = public_standings(ladder_standings(ladder, store))
        except InputError as error:  # the organiser's mistake, and not the visitor's
            raise ArenaError(str(error)) from error
        # What follows such a remark is a command for the organiser.
        remarks = tuple(each.partition(" `arena ")[0] for each in standings.remarks)
        return _Fit(replace(standings, remarks=remarks), BotPages(store, standings))
