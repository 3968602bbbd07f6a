"""Who sends a request, and whether they may."""

import asyncio
import ipaddress
import re

from starlette.exceptions import HTTPException
from starlette.requests import Request

from arena.host.accounts import Account, Accounts
from arena.web.access import is_loopback
from arena.web.failure import wants_json
from arena.web.hosting import limits
from arena.web.hosting.address import PublicAddress

_WRONG_TOKEN = "this token is wrong, or has been revoked or replaced. Check it, or ask the organiser for one."


class Visitors:
    """A token is looked up before any limit on an address applies, so no neighbour can lock its owner out.

    The look-up takes microseconds, so it is done at once, and never waits in a queue behind wrong ones.
    """

    def __init__(self, accounts: Accounts, public: PublicAddress, trust_proxy: bool) -> None:
        self.public = public
        self._accounts = accounts
        self._trust_proxy = trust_proxy
        self._wrong_tokens = limits.RateLimit(limits.WRONG_TOKENS)
        self._entrant_rate = limits.RateLimit(limits.ENTRANT_RATE)

    async def account(self, request: Request) -> Account | None:
        """Only JSON routes refuse a wrong header, since a proxy with a login may add its own to pages."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            if wants_json(request):
                return await self.owner(request, token.strip())
            if account := self._accounts.with_token(token.strip()):
                return account
        session = self.session(request)
        account = self._accounts.with_session(session) if session else None
        if account and request.method not in ("GET", "HEAD"):
            self.own_origin(request)
        return account

    async def owner(self, request: Request, token: str) -> Account:
        if account := self._accounts.with_token(token):
            return account
        if self._wrong_tokens.allows(self.address(request)):
            raise unauthorized(_WRONG_TOKEN)
        await asyncio.sleep(limits.PENALTY_SECONDS)
        raise limits.too_many(f"{_WRONG_TOKEN} Many wrong tokens have come from your address.")

    async def pace(self, account: Account) -> None:
        if not self._entrant_rate.allows(account.id):
            await asyncio.sleep(limits.PENALTY_SECONDS)
            raise limits.too_many("you have sent too many requests. Wait a moment.")

    def session(self, request: Request) -> str | None:
        return request.cookies.get(self.public.cookie_name)

    def own_origin(self, request: Request) -> str:
        """The origin of the page that sends this. It raises unless that is one of this host's pages."""
        origin, site = request.headers.get("origin", ""), request.headers.get("sec-fetch-site")
        if origin not in self._origins(request) or site not in (None, "same-origin"):
            where = self.public.url if self.public.given else "this host"
            raise HTTPException(
                403, f"this request did not come from a page at {where}. Open that, and try again there."
            )
        return origin

    def address(self, request: Request) -> str:
        """For counting alone. One customer of IPv6 has a whole /64."""
        peer = request.client.host if request.client else ""
        try:
            address = ipaddress.ip_address(self._forwarded(request, "for") or peer)
        except ValueError:
            return peer
        if isinstance(address, ipaddress.IPv6Address):
            return str(address.ipv4_mapped or address.packed[:8].hex())
        return str(address)

    def _origins(self, request: Request) -> list[str]:
        host = request.headers.get("host", "").lower()
        if self.public.given:
            direct = is_loopback(re.sub(r":\d+$", "", host))
            return [self.public.origin, *[f"http://{host}"] * direct]
        host, scheme = self._forwarded(request, "host") or host, self._forwarded(request, "proto")
        return [f"{each}://{host}" for each in ("http", "https") if scheme in ("", each)]

    def _forwarded(self, request: Request, what: str) -> str:
        """What the nearest proxy says. Whatever comes before that, the visitor may have written."""
        values = request.headers.getlist(f"x-forwarded-{what}") if self._trust_proxy else []
        return ",".join(values).rpartition(",")[2].strip().lower()


def entrant(request: Request) -> Account:
    account: Account | None = request.state.account
    if account is None:
        raise unauthorized("you are not logged in. Send your token as `Authorization: Bearer TOKEN`.")
    return account


def unauthorized(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
