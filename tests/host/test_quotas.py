"""What the portal takes, and in which order it is checked."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError, MachineError
from arena.host.queue import in_turn
from arena.host.quotas import DAY, Closed, OverQuota, TooLarge
from arena.host.tasks import Task, TaskKind
from benchmarks._class import zipped
from tests.host.hosted import bot

DEADLINE = datetime(2131, 5, 31, 18, tzinfo=UTC).timestamp()


def spooled(host):
    return list(host.path.parent.glob(".arena/*.host/uploads/*"))


def test_the_last_byte_decides_the_deadline_and_an_extension_is_for_one_entrant(hosted, organiser):
    host = hosted(hosting={"deadline": "2131-05-31 18:00 UTC"})
    host.upload("Otter", received=DEADLINE)
    with pytest.raises(Closed, match="it was 2131-05-31 18:00:00 UTC"):
        host.upload("Otter", received=DEADLINE + 0.001)
    assert len(spooled(host)) == 1
    organiser("invite", "otter", "--until", "2131-06-01 UTC")
    host.upload("Otter", received=DEADLINE + DAY)
    with pytest.raises(Closed):
        host.upload("Heron", received=DEADLINE + 1)
    assert host.status("Otter")["deadline"].startswith("2131-06-01T23:59:59")


def test_the_quota_is_of_the_last_24_hours(hosted):
    host, now = hosted(hosting={"submissions_a_day": 2}), time.time()
    for age in (DAY + 100, DAY - 1000, 0):
        host.upload("Otter", received=now - age)
    with pytest.raises(OverQuota, match="limit of 2 submissions in 24 hours") as refusal:
        host.upload("Otter")
    assert 900 < refusal.value.retry_after <= 1000
    host.upload("Otter", kind=TaskKind.PRACTICE)
    host.upload("Heron")


def test_uploads_side_by_side_cannot_pass_the_quota(hosted):
    host = hosted(hosting={"submissions_a_day": 3})
    host.account("Otter")
    with ThreadPoolExecutor(10) as threads:
        errors = [each.exception() for each in [threads.submit(host.upload, "Otter") for _ in range(10)]]
    assert [type(error) for error in errors if error] == [OverQuota] * 7
    assert len(spooled(host)) == 3


def test_the_disk_is_charged_once_for_the_same_files_and_not_for_junk(hosted):
    heavy = zipped({"bot.py": bot(), "weights": bytes(300_000)})
    with hosted(hosting={"max_disk": "1MiB"}).running() as host:
        host.hand_in("Otter", bytes(900_000), "bot.zip")
        for _ in range(2):
            host.hand_in("Otter", heavy, "bot.zip")
        assert 300_000 < host.status("Otter")["quota"]["disk"] < 310_000
        with pytest.raises(TooLarge, match="more than your 1MiB of disk"):
            host.upload("Otter", bytes(900_000), "bot.zip")


@pytest.mark.parametrize(
    ("upload", "words"),
    [
        ((bytes(1025),), "larger than the limit of 1KiB"),
        ((b"",), "empty"),
        ((b"x", "essay.pdf"), '"essay.pdf" is no bot'),
        ((b"x", "folder/"), "has no name"),
        ((b"x", "x" * 200 + ".py"), "longer than 200"),
    ],
)
def test_what_cannot_be_a_bot_is_refused_at_once_and_costs_nothing(hosted, upload, words):
    host = hosted(hosting={"max_upload": "1KiB"})
    with pytest.raises(InputError, match=words):
        host.upload("Otter", *upload)
    assert (host.status("Otter")["submissions"], spooled(host)) == ([], [])


def test_uploads_leave_room_for_the_store(hosted, monkeypatch):
    monkeypatch.setattr("arena.host.spool.KEPT_FREE", 2**60)
    with pytest.raises(MachineError, match="nearly full"):
        hosted().upload("Otter")


def test_a_token_that_is_revoked_during_an_upload_gets_no_receipt(hosted, organiser):
    host = hosted()
    account = host.account("Otter")
    with host.portal.begin_upload(account, TaskKind.SUBMISSION, "bot.py") as upload:
        upload.write(bot())
        organiser("invite", "--revoke", "Otter")
        with pytest.raises(Closed, match="revoked"):
            host.portal.finish_upload(account, TaskKind.SUBMISSION, upload, time.time())
    assert spooled(host) == []


@given(st.lists(st.integers(0, 4), max_size=30), st.permutations(range(5)))
def test_nobody_has_a_second_turn_before_all_have_had_their_first(accounts, served):
    tasks = [Task(str(at), account, TaskKind.SUBMISSION, at) for at, account in enumerate(accounts)]
    line = in_turn(tasks, dict(enumerate(served)), 0)
    assert [task.account for task in line[: len(set(accounts))]] == sorted(
        set(accounts), key=served.__getitem__
    )
    for account in accounts:
        assert [each for each in line if each.account == account] == [
            t for t in tasks if t.account == account
        ]
