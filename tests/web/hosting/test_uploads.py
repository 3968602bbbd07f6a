import hashlib
import http.client
import re
import threading
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from arena.config.ladder import load_ladder
from arena.store.store import Store
from arena.web.hosting import limits
from arena.web.hosting.front import Front
from tests.sandbox.traces import eventually
from tests.store.playing import enter
from tests.web.hosting.hosts import SUBMIT, Host, bearer, status_on
from tests.web.ladders import empty_ladder

CHUNKED = "Transfer-Encoding: chunked"


def assert_nothing_kept(host, token):
    eventually(lambda: not host.spool())
    status = host.ask("api/me", bearer(token)).json()
    assert (status["submissions"], status["quota"]["submissions"]["left"]) == ([], 10)


def test_an_upload_gets_a_receipt_whatever_its_type_and_framing(start):
    host = start()
    me = bearer(host.invite("Otter"))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for place, (headers, body) in enumerate([(form, b"a=1&b"), ({}, iter([b"a=1", b"&b"]))], 1):
        receipt = host.post(SUBMIT, me | headers, body)
        assert (receipt["sha256"], receipt["place"]) == (hashlib.sha256(b"a=1&b").hexdigest(), place)
        assert host.spool()[f"{receipt['id']}.py"] == 5
    host.finish(receipt["id"], reason="it crashed", log="hello")
    task = host.ask(f"api/me/submissions/{receipt['id']}", me).json()
    assert (task["state"], task["reason"], task["log"]) == ("refused", "it crashed", "hello")


def test_each_bad_request_is_told_what_is_wrong(start):
    host = start("hosting: {submissions_a_day: 1}")
    me = bearer(host.invite("Otter"))
    for path, headers, body, status, words in [
        (SUBMIT, {"Content-Type": "multipart/form-data; boundary=x"}, b"x", 400, "--data-binary"),
        (SUBMIT, {}, b"", 400, "empty"),
        ("api/me/submissions", {}, b"x", 400, "filename"),
        ("api/me/submissions?filename=bot.exe", {}, b"x", 400, "is no bot"),
        ("api/me/practice", {}, b"x", 400, "filename"),
        ("api/me/practice", {}, iter([b"x"]), 400, "filename"),
        ("api/me/practice?filename=a.py&version=1", {}, b"x", 400, "not with both"),
        ("api/me/practice", {}, b"", 404, "no accepted version"),
        ("api/me/activations", {}, b"", 400, "which version"),
        ("api/me/activations?version=two", {}, b"", 400, "whole number"),
    ]:
        assert words in host.post(path, me | headers, body, status)["error"]
    assert host.ask("api/me/results", me).status_code == 404
    host.post(SUBMIT, me, b"x")
    over = host.ask(SUBMIT, me, "POST", content=b"x")
    assert (over.status_code, round(int(over.headers["retry-after"]) / 3600)) == (429, 24)


def test_stored_versions_can_be_practised_with_activated_and_looked_at(start):
    host = start()
    me = bearer(host.invite("Otter"))
    with Store.for_writing(host.ladder) as store:
        enter(store, "Otter"), enter(store, "Otter", "second")
    assert host.post("api/me/practice", me)["version"] == 2
    assert host.post("api/me/practice?version=1", me)["version"] == 1
    assert host.post("api/me/activations?version=1", me)["kind"] == "activation"
    assert "no version 3" in host.post("api/me/activations?version=3", me, status=404)["error"]
    assert [host.ask(f"api/me/results{query}", me).json()["version"] for query in ("", "?version=1")] == [
        2,
        1,
    ]


def test_the_last_byte_decides_the_deadline_however_long_the_disk_takes(start, monkeypatch):
    host = start()
    token, waiting, go_on = host.invite("Otter"), threading.Event(), threading.Event()
    begin = host.portal.begin_upload

    def slowly(*arguments):
        waiting.set()
        go_on.wait(60)
        return begin(*arguments)

    with host.begin_upload(token, "Content-Length: 2") as late:
        late.sendall(b"x")
        eventually(host.spool)
        monkeypatch.setattr(host.portal, "begin_upload", slowly)
        head = f"POST /{SUBMIT} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: 1"
        with host.connect(f"{head}\r\n\r\nx".encode()) as in_time:
            waiting.wait(60)
            ladder = host.portal.ladder
            host.portal.ladder = replace(ladder, hosting=replace(ladder.hosting, deadline=datetime.now(UTC)))
            go_on.set()
            late.sendall(b"x")
            assert (status_on(in_time), status_on(late)) == (202, 403)


def test_a_size_that_is_announced_is_refused_before_the_body_is_asked_for(start):
    host = start()
    token = host.invite("Otter")
    with host.begin_upload(token, f"Content-Length: {2**40}\r\nExpect: 100-continue") as connection:
        assert status_on(connection) == 413
    assert_nothing_kept(host, token)


@pytest.mark.parametrize("keeping", ["close", "keep-alive"])
def test_a_client_that_sends_everything_before_it_reads_gets_the_refusal(start, keeping):
    host = start("hosting: {max_upload: 1KiB}")
    for token, status in ((host.invite("Otter"), 413), ("wrong", 401)):
        client = http.client.HTTPConnection(urlsplit(host.address).netloc)
        client.request("POST", f"/{SUBMIT}", bytes(16 * 2**20), bearer(token) | {"Connection": keeping})
        assert client.getresponse().status == status
        client.close()


@pytest.mark.parametrize(("framing", "sent"), [("Content-Length: 99", b"half"), (CHUNKED, b"4\r\nhalf\r\n")])
def test_an_upload_that_is_cut_off_leaves_nothing(start, framing, sent):
    host = start()
    token = host.invite("Otter")
    with host.begin_upload(token, framing) as connection:
        connection.sendall(sent)
        eventually(host.spool)
    assert_nothing_kept(host, token)


@pytest.mark.parametrize("limit", ["BODY_IDLE_SECONDS", "UPLOAD_SECONDS"])
def test_an_upload_that_stalls_or_trickles_is_refused(start, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0.2)
    host = start()
    token = host.invite("Otter")
    with host.begin_upload(token, "Content-Length: 99999") as connection:
        for _ in range(20 * (limit == "UPLOAD_SECONDS")):
            connection.sendall(b"x")
            time.sleep(0.02)
        assert status_on(connection) == 408
    assert_nothing_kept(host, token)


def test_one_entrants_uploads_at_once_are_bounded_and_hold_up_nobody_else(start):
    host = start()
    token = host.invite("Otter")
    stalled = [host.begin_upload(token, "Content-Length: 9") for _ in range(limits.ENTRANT_UPLOADS)]
    eventually(lambda: len(host.spool()) == len(stalled))
    assert "under way" in host.post(SUBMIT, bearer(token), b"x", 429)["error"]
    host.post(SUBMIT, bearer(host.invite("Heron")), b"x")
    for connection in stalled:
        connection.close()
    eventually(lambda: host.ask(SUBMIT, bearer(token), "POST", content=b"x").is_success)


def test_a_fault_of_the_machine_is_told_to_the_organiser_alone_and_not_for_each_request(
    start, monkeypatch, capsys
):
    monkeypatch.setattr("arena.host.spool.KEPT_FREE", 2**70)
    host = start()
    token = host.invite("Otter")
    for _ in range(8):
        assert "/" not in host.post(SUBMIT, bearer(token), b"x", 503)["error"]
    assert 1 <= capsys.readouterr().err.count("uploads: the disk is nearly full") < 8
    assert_nothing_kept(host, token)


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="it reads /proc")
def test_an_endless_upload_is_refused_within_fixed_memory(tmp_path):
    host = Host(empty_ladder(tmp_path, "hosting: {max_upload: 64MiB}"))
    token, chunk = host.invite("Otter"), b"100000\r\n" + bytes(2**20) + b"\r\n"
    with Front("127.0.0.1", 0, None, False) as front:
        front.serve(load_ladder(host.ladder))
        host.address = front.address

        def peak_mib():
            return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{front.pid}/status").read_text())[1]) / 1024

        before, sent = peak_mib(), 0
        with host.begin_upload(token, CHUNKED) as connection:
            with suppress(ConnectionError):
                while sent < 1000:
                    connection.sendall(chunk)
                    sent += 1
            assert status_on(connection) == 413
        assert 64 < sent < 1000
        assert peak_mib() - before < 16
        assert_nothing_kept(host, token)
