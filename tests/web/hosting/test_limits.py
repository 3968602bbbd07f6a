"""What a stranger can send is bounded, and no bound keeps a valid token out."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from arena.web.hosting import limits
from arena.web.hosting.limits import Rate
from arena.web.routes import VIEWS
from tests.sandbox.traces import eventually
from tests.web.hosting.hosts import SUBMIT, bearer, status_on


@pytest.fixture(autouse=True)
def no_penalty(monkeypatch):
    monkeypatch.setattr(limits, "PENALTY_SECONDS", 0)


def is_closed(connection):
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass
    connection.close()
    return True


def test_wrong_tokens_are_slowed_down_but_a_right_one_from_that_address_is_not(start, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_TOKENS", Rate(0, 2))
    host = start()
    token = host.invite("Otter")
    assert [host.ask("api/me", bearer("wrong")).status_code for _ in range(3)] == [401, 401, 429]
    assert host.log_in("wrong").status_code == 429
    host.post(SUBMIT, bearer(token), b"x")
    host.post(SUBMIT, host.cookie(token), b"x")


def test_a_flood_from_one_address_leaves_the_way_in_open(start, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_RATE", Rate(0, 2))
    host = start()
    assert [host.ask("").status_code for _ in range(3)] == [200, 200, 429]
    assert host.ask("me").status_code == host.ask("static/pages.css").status_code == 200
    assert host.ask("", host.cookie(host.invite("Otter"))).status_code == 200


def test_an_entrants_flood_counts_against_them_alone(start, monkeypatch):
    monkeypatch.setattr(limits, "ENTRANT_RATE", Rate(0, 2))
    host = start()
    token = host.invite("Otter")
    assert [host.ask("api/me", bearer(token)).status_code for _ in range(3)] == [200, 200, 429]
    assert host.log_in(token).status_code == 429
    assert host.ask("api/me", bearer(host.invite("Heron"))).status_code == 200


@pytest.mark.parametrize(("trust_proxy", "statuses"), [(False, [429, 429]), (True, [429, 200])])
def test_only_the_last_hop_of_a_trusted_proxy_names_the_address(start, monkeypatch, trust_proxy, statuses):
    monkeypatch.setattr(limits, "ADDRESS_RATE", Rate(0, 1))
    host = start(trust_proxy=trust_proxy)
    hops = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.1, 192.0.2.2"]
    assert [host.ask("", {"X-Forwarded-For": each}).status_code for each in hops] == [200, *statuses]


def test_long_headers_and_forms_are_refused(start):
    host = start()
    assert host.ask("", {"X-Padding": "x" * limits.HEADER_BYTES}).status_code in (400, 431)
    with host.connect(b"GET / HTTP/1.1\r\nX: " + b"x" * limits.HEADER_BYTES) as endless:
        assert status_on(endless) == 400
    assert host.log_in("x" * limits.FORM_BYTES).status_code == 413


def test_a_connection_that_never_finishes_its_headers_is_closed(start, monkeypatch):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 0.3)
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 0.3)
    host = start()
    silent, slow = host.connect(), host.connect(b"GET / HTTP/1.1\r\n")
    second = host.connect(b"GET /me HTTP/1.1\r\nHost: x\r\n\r\n")
    assert status_on(second) == 200
    second.sendall(b"GET / HT")
    assert all(map(is_closed, (silent, slow, second)))


def test_a_strangers_connections_give_way_and_an_entrants_upload_does_not(start, monkeypatch):
    monkeypatch.setattr("arena.web.hosting.process._most_connections", lambda: 5)
    monkeypatch.setattr(limits, "HEADER_SECONDS", 600)
    host = start()
    token = host.invite("Otter")
    with host.begin_upload(token, "Content-Length: 1") as upload:
        eventually(host.spool)
        idle = [host.connect() for _ in range(12)]
        assert all(map(is_closed, idle[:8]))
        host.post(SUBMIT, bearer(token), b"x")
        upload.sendall(b"x")
        assert status_on(upload) == 202
    for connection in idle:
        connection.close()


def test_strangers_costly_searches_hold_up_neither_entrants_nor_the_standings(start, monkeypatch):
    go_on, search = threading.Event(), VIEWS["/api/games"]

    def slow_for_strangers(pages, request):
        assert request.state.account or go_on.wait(60)
        return search(pages, request)

    monkeypatch.setitem(VIEWS, "/api/games", slow_for_strangers)
    monkeypatch.setattr(limits, "WAITING_PAGES", 8)
    host = start()
    me = bearer(host.invite("Otter"))
    with ThreadPoolExecutor(9) as pool:
        searches = [pool.submit(host.ask, f"api/games?limit={limit}") for limit in range(1, 10)]
        try:
            eventually(lambda: any(each.done() for each in searches))
            host.post(SUBMIT, me, b"x")
            assert host.ask("api/games?limit=1", me).is_success
            assert host.ask("me", me).is_success
            assert host.ask("").is_success
        finally:
            go_on.set()
    assert sorted(each.result().status_code for each in searches) == [200] * 8 + [503]
