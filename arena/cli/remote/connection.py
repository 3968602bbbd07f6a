"""Requests to a host. None is repeated or redirected, and each failure is put into words."""

import io
import json
import os
import ssl
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urljoin

import requests

from arena.cli.console import notice
from arena.cli.remote.address import host_url, is_local
from arena.cli.remote.answers import Answer, Refusal, Status
from arena.cli.remote.logins import VARIABLE, clean_token, logins_file, read_logins, token_from_environment
from arena.errors import InputError, MachineError
from arena.report.figures import Json

MAX_ANSWER_BYTES = 16 * 2**20
_SILENCE_SECONDS = (20, 90)
"""While it connects or sends, and then while it waits for the answer."""
_LONGEST_ERROR = 2000
_SHORTEST_SECRET = 20
_CA_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")

Model = TypeVar("Model", bound=Answer)


class Unreachable(MachineError):
    """The host has failed, or did not answer. It may have acted on the request all the same."""


class Busy(InputError):
    """Over a quota, or over the rate of requests."""


class Reply(NamedTuple, Generic[Model]):
    value: Model
    json: Json
    """As it came, for `--json`."""


class Connection:
    def __init__(self, url: str, token: str, advice_on_token: str = "") -> None:
        self.url = url
        self._token = token
        self._advice_on_token = advice_on_token

    @classmethod
    def to(cls, address: str | None) -> "Connection":
        """With no address, to the one host at which the user has logged in."""
        token = token_from_environment()
        logins = {} if token and address and "://" in address else read_logins()
        url = host_url(_only(logins) if address is None else address, logins)
        if not (token or url in logins):
            others = f" You are logged in at {', '.join(logins)}." if logins else ""
            raise InputError(
                f"you are not logged in at {url}.{others} Run `arena login {url}`, or set {VARIABLE}."
            )
        warn_if_plain(url)
        if token:
            return cls(url, token, f"It came from {VARIABLE}.")
        kept = clean_token(logins[url], f"what {logins_file()} has for {url}")
        return cls(url, kept, f"To enter a new one: arena login {url}")

    def status(self) -> Reply[Status]:
        return self.get(Status, "")

    def get(self, model: type[Model], path: str, **query: object) -> Reply[Model]:
        """`path` follows /api/me."""
        return self._request(model, "GET", path, query, b"")

    def post(self, model: type[Model], path: str, body: bytes, **query: object) -> Reply[Model]:
        return self._request(model, "POST", path, query, body)

    def _request(
        self, model: type[Model], method: str, path: str, query: Mapping[str, object], body: bytes
    ) -> Reply[Model]:
        try:
            with _Session() as session:
                session.trust_env = not is_local(self.url)  # a proxy would get the token in the clear
                response = session.request(
                    method,
                    f"{self.url}/api/me{path}",
                    params={key: str(value) for key, value in query.items() if value is not None},
                    data=io.BytesIO(body) if body else None,  # in pieces, so that a slow line is no silence
                    headers={"Content-Type": "application/octet-stream"} if body else None,
                    auth=self._authorize,  # unlike a header, this is not overruled by ~/.netrc
                    timeout=_SILENCE_SECONDS,
                    verify=_authorities() if self.url.startswith("https:") else True,
                    stream=True,
                )
                with response:
                    content = self._content(response)
        except (OSError, ValueError) as error:
            raise self._unreachable(error) from None
        try:
            fields = json.loads(content)
            json.dumps(fields, allow_nan=False)
            if response.status_code < HTTPStatus.MULTIPLE_CHOICES:
                return Reply(model.model_validate(fields), fields)
            refusal = Refusal.model_validate(fields)
        except (ValueError, RecursionError):
            raise self._foreign(response) from None
        raise self._refused(response.status_code, refusal.error[:_LONGEST_ERROR])

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _content(self, response: requests.Response) -> str:
        content = bytearray()
        for chunk in response.iter_content(2**14):
            content += chunk
            if len(content) > MAX_ANSWER_BYTES:
                raise Unreachable(
                    f"{self.url} sent over {MAX_ANSWER_BYTES >> 20} MiB, which no host does. "
                    "Check the address."
                )
        return self._without_token(content.decode(errors="replace"))

    def _without_token(self, text: str) -> str:
        """A server may repeat a request in its answer. A short token is a mistake, and may be any word."""
        return text.replace(self._token, "(your token)") if len(self._token) >= _SHORTEST_SECRET else text

    def _refused(self, status: int, message: str) -> Exception:
        if status == HTTPStatus.UNAUTHORIZED:
            return InputError(message, advice=self._advice_on_token)
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return Busy(message)
        failed = status == HTTPStatus.REQUEST_TIMEOUT or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        return Unreachable(message) if failed else InputError(message)

    def _foreign(self, response: requests.Response) -> Exception:
        status = response.status_code
        if response.is_redirect:
            return Unreachable(
                f"{self.url} redirects to {self._target(response)}, and your token is not sent on. "
                "If that is the contest, log in at that address."
            )
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return InputError(
                f"the upload is too large for a proxy in front of {self.url} (HTTP 413). "
                "Send only the files that the bot needs, or ask the organiser to raise the proxy's limit."
            )
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return Unreachable(
                f"the host behind {self.url} does not answer (HTTP {status}). "
                "Try again soon, or tell the organiser."
            )
        return Unreachable(
            f"the answer from {self.url} (HTTP {status}) is not that of an arena host. "
            "Check the address, with any path after the name."
        )

    def _target(self, response: requests.Response) -> str:
        try:
            return host_url(self._without_token(urljoin(response.url, response.headers["location"])))
        except (InputError, ValueError):
            return "another address"

    def _unreachable(self, error: Exception) -> Unreachable:
        """In the system's words alone, since a library's may quote the request."""
        causes = list(_causes(error))
        if untrusted := next(
            (each for each in causes if isinstance(each, ssl.SSLCertVerificationError)), None
        ):
            return Unreachable(
                f"the certificate of {self.url} is not trusted: {untrusted.verify_message.rstrip('.')}. "
                "If the organiser has a private certificate authority, set SSL_CERT_FILE or "
                "REQUESTS_CA_BUNDLE to its file."
            )
        if isinstance(error, requests.exceptions.SSLError):
            return Unreachable(
                f"no encrypted connection to {self.url} could be made. "
                "If the organiser's address begins with http://, write that too."
            )
        reasons = [each.strerror for each in causes if isinstance(each, OSError) and each.errno]
        silent = any(isinstance(each, TimeoutError) for each in causes)
        reason = "no answer in time" if silent else reasons[-1] if reasons else "the connection failed"
        proxy = " through your proxy" * isinstance(error, requests.exceptions.ProxyError)
        return Unreachable(
            f"{self.url} cannot be reached{proxy}: {reason}. "
            "Check the address and your network, or try later."
        )


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """With only `allow_redirects` off, requests would still read a redirect's body, however long."""


def warn_if_plain(url: str) -> None:
    if url.startswith("http:") and not is_local(url):
        notice(f"Warning: {url} is not encrypted, so others on the network can read your token and your bot.")


def _only(logins: Mapping[str, str]) -> str:
    if len(logins) == 1:
        return next(iter(logins))
    if logins:
        raise InputError(f"you are logged in at {', '.join(logins)}. Choose one with --to URL.")
    raise InputError(
        "you are not logged in at any contest. Run `arena login URL`, or give --to URL. "
        "For a ladder on this machine, use `arena standings`."
    )


def _authorities() -> str | bool:
    """Unlike curl and Python itself, requests does not look at SSL_CERT_FILE."""
    for name in _CA_VARIABLES:
        if path := os.environ.get(name):
            try:
                if not os.path.isdir(path):  # noqa: PTH112 (never raises)
                    ssl.create_default_context(cafile=path)
            except OSError:
                raise InputError(f"{name} names {path}, which is no file of certificates (PEM).") from None
            return path
    return True


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
