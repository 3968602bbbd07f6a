"""A path prefix, the cookie, and whose pages may write."""

import re

import pytest

from arena.errors import InputError
from arena.store.store import Store
from arena.web.hosting.address import PublicAddress
from tests.store.playing import fill
from tests.web.hosting.hosts import SUBMIT, bearer

ORIGIN = "https://contest.example"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Contest.Example:443/Uno ", "https://contest.example/Uno/"),
        ("http://[::1]:8000", "http://[::1]:8000/"),
        ("https://a.example/games/uno/", "https://a.example/games/uno/"),
    ],
)
def test_a_url_is_written_as_a_browser_would(typed, url):
    assert PublicAddress.parse(typed).url == url


@pytest.mark.parametrize(
    "url",
    [
        "",
        "a.example",
        "ftp://a",
        "http://a:99999",
        "http://u:p@a",
        "http://a/?x",
        "http://a/../",
        "http://a/api",
    ],
)
def test_a_url_that_cannot_work_is_refused(url):
    with pytest.raises(InputError, match="--url"):
        PublicAddress.parse(url)


def test_every_link_keeps_the_prefix_whether_or_not_the_proxy_strips_it(start):
    host = start(url=f"{ORIGIN}/uno/")
    me = bearer(host.invite("Otter"))
    with Store.for_writing(host.ladder) as store:
        fill(store, ["Otter", "Heron"], 2, faulty=["Otter"])
    host.post(SUBMIT, me, b"x")
    host.ask("api/me/results", me)
    unvisited, visited = {"/uno/"}, set()
    while unvisited:
        visited.add(link := unvisited.pop())
        whole, stripped = host.ask(link[1:], me), host.ask(link.removeprefix("/uno/"), me)
        assert whole.status_code == stripped.status_code == 200, link
        links = set(re.findall(r'(?:href|src|action)="(/[^"#]*)', whole.text.replace("&amp;", "&")))
        assert all(each.startswith("/uno/") for each in links), link
        unvisited |= links - visited - {"/uno/logout"}
    assert {"/uno/me/logs?version=1", "/uno/bots/Heron@1", "/uno/static/viewer.js"} < visited
    assert 'href="/uno/"' in host.ask("uno/nowhere").text


def test_the_cookie_is_confined_and_ends_with_logging_out(start):
    host = start(url=f"{ORIGIN}/uno/")
    token = host.invite("Otter")
    answer = host.log_in(f" {token[:30]}\r\n{token[30:]} ", ORIGIN)
    cookie, *flags = answer.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "Path=/uno/", "SameSite=lax", "Secure"} < set(flags)
    assert answer.headers["location"] == "/uno/me"
    assert token not in cookie
    browser = {"Cookie": cookie, "Origin": ORIGIN}
    host.post(SUBMIT, browser, b"x")
    host.post(SUBMIT, browser | {"Origin": "http://contest.example", "Host": "contest.example"}, b"x", 403)
    assert "Max-Age=0" in host.ask("uno/logout", browser, "POST").headers["set-cookie"]
    assert host.ask("api/me", browser).status_code == 401
    assert "Secure" not in host.log_in(token).headers["set-cookie"]  # straight to the loopback port


@pytest.mark.parametrize(("trust_proxy", "status"), [(False, 403), (True, 303)])
def test_with_no_url_only_a_trusted_proxy_can_name_the_origin(start, trust_proxy, status):
    host = start(trust_proxy=trust_proxy)
    forwarded = {"X-Forwarded-Host": "evil.example, contest.example", "X-Forwarded-Proto": "https"}
    token = host.invite("Otter")
    assert host.log_in(token, ORIGIN, forwarded).status_code == status
    assert host.log_in(token, "https://evil.example", forwarded).status_code == 403
