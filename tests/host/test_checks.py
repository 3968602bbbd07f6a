"""From a receipt to a verdict, and into the standings."""

import hashlib
import lzma
import threading
import time
import zlib

import pytest

from arena.bots.package import digest_of
from arena.errors import MachineError
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.portal import NotFound
from arena.host.quotas import Closed
from arena.host.runner import checker
from arena.host.tasks import TaskKind
from arena.sandbox.blame import Outage
from arena.store.store import Store
from benchmarks._class import zipped
from tests.host.hosted import bot, games_of, rows, soon


@pytest.fixture
def outage(monkeypatch):
    """While it is set, the package index is down for the bots that have requirements."""
    down = threading.Event()

    def freeze(_, package, *__, **___):
        if down.is_set() and "requirements.txt" in package.files():
            raise Outage("/private/path is down")
        return package

    monkeypatch.setattr("arena.sandbox.launchers.Launchers.freeze", freeze)
    down.set()
    return down


NEEDY = (zipped({"bot.py": bot("needy"), "requirements.txt": "six"}), "bot.zip")


def test_an_accepted_upload_plays_and_is_dated_by_its_receipt(hosted, organiser):
    host = hosted()
    receipt = host.upload("Otter")
    assert (receipt["state"], receipt["place"]) == ("received", 1)
    assert receipt["sha256"] == hashlib.sha256(bot("Otter")).hexdigest()
    with host.running():
        assert host.verdict("Otter", receipt)["version"] == 1
        host.until(lambda: games_of(organiser, "Otter") == 8)
        assert host.hand_in("Heron")["state"] == "accepted"
        host.until(lambda: games_of(organiser, "Otter") == 16)
    assert host.status("Otter")["versions"][0]["submitted"] == receipt["received"]
    assert list(organiser.folder.glob(".arena/*.host/uploads/*")) == []


@pytest.mark.parametrize(
    ("upload", "words"),
    [
        ((bot(habit="crash"),), ["Fault (crash)", "at its turn 1", "KeyError: 'hand'"]),
        ((b"def (",), ["bot.py:1: syntax error"]),
        ((b"no archive", "bot.zip"), ["not a zip or tar"]),
        ((zipped({"Dockerfile": "FROM scratch"}), "bot.zip"), ["a host never does"]),
        ((zipped({"bot.py": bot(), "requirements.txt": "six==1+a.whl"}), "a.zip"), ["not a plain name"]),
        ((zipped({"../bot.py": bot()}), "../../bot.zip"), ["outside the bot's folder"]),
    ],
)
def test_a_refusal_says_why_and_leaves_the_ranked_version_in_play(hosted, organiser, upload, words):
    with hosted().running() as host:
        host.hand_in("Otter")
        verdict = host.hand_in("Otter", *upload)
    assert (verdict["state"], verdict["version"]) == ("refused", None)
    assert [word for word in words if word not in verdict["reason"]] == []
    assert str(organiser.folder) not in verdict["reason"]
    assert (host.status("Otter")["playing"], host.status("Otter")["quota"]["submissions"]["left"]) == (1, 8)


def test_an_archive_that_asks_for_gigabytes_of_memory_is_refused(hosted):
    packed = bytearray(lzma.compress(b"x" * 1024, lzma.FORMAT_XZ))
    packed[16] = 40  # the dictionary's size: 4 GiB
    packed[20:24] = zlib.crc32(packed[12:20]).to_bytes(4, "little")
    with hosted().running() as host:
        assert "more than 1 GiB of memory" in host.hand_in("Otter", bytes(packed), "bot.tar.xz")["reason"]


def test_an_earlier_version_comes_back_with_its_games(hosted, organiser):
    with hosted().running() as host:
        for version in (1, 2):
            host.hand_in("Otter", bot(version))
            host.until(lambda: games_of(organiser, "Otter") == 8)
        checked, played = len(organiser.checked), organiser.played
        receipt = host.portal.use_version(host.account("Otter"), TaskKind.ACTIVATION, 1)
        assert host.verdict("Otter", receipt)["state"] == "accepted"
        assert (rows(organiser)["Otter"]["version"], games_of(organiser, "Otter")) == (1, 8)
        assert (len(organiser.checked), organiser.played) == (checked, played)
        assert host.hand_in("Otter", bot(2))["version"] == 2
        with pytest.raises(NotFound, match="no version 3: you have 2 versions"):
            host.portal.use_version(host.account("Otter"), TaskKind.ACTIVATION, 3)


def test_a_flood_delays_another_entrant_by_no_check(hosted, organiser):
    host = hosted()
    flood = [host.upload("Otter", bot(number)) for number in range(4)]
    assert host.upload("Heron")["place"] == 2
    with host.running():
        assert [host.verdict("Otter", receipt)["version"] for receipt in flood] == [1, 2, 3, 4]
    order = [block.lineup[0].files()["bot.py"] for block in organiser.checked]
    assert order.index(bot("Heron")) < order.index(bot(2))


def test_ranked_games_leave_the_cores_to_checks(hosted, organiser, monkeypatch):
    began, release = threading.Event(), threading.Event()

    def held(*_):
        began.set()
        release.wait(100)
        raise MachineError("given up")

    monkeypatch.setattr("arena.host.runner.checker.unpack", held)
    host = hosted(bots=["random", "tactician"], games=100_000)
    with host.running(workers=1):
        host.until(lambda: organiser.played)
        host.upload("Otter")
        host.until(began.is_set)
        for steps in (2, 2):
            before, countdown = organiser.played, iter([*[False] * steps, True])
            host.until(countdown.__next__)
        assert organiser.played == before
        release.set()
        host.until(lambda: organiser.played > before)


def test_a_receipt_counts_though_the_ladder_closes_before_its_check(hosted, organiser):
    host = hosted()
    receipt = host.upload("Otter")
    organiser("close")
    with pytest.raises(Closed):
        host.upload("Heron")
    with host.running():
        assert host.verdict("Otter", receipt)["state"] == "accepted"


def test_an_upload_does_not_undo_a_withdrawal(hosted, organiser):
    host = hosted()
    with host.running():
        host.hand_in("Otter")
    receipt = host.upload("Otter", bot(2))
    organiser("withdraw", "Otter")
    with host.running():
        assert "withdrawn" in host.verdict("Otter", receipt)["reason"]
    assert host.status("Otter")["status"] == "withdrawn"
    with pytest.raises(Closed, match="withdrawn"):
        host.upload("Otter")


def test_the_machines_fault_costs_no_quota_and_leaves_no_mark(hosted, outage):
    with hosted(hosting={"submissions_a_day": 1}).running() as host:
        verdict = host.hand_in("Otter", *NEEDY)
        assert (verdict["state"], verdict["machine_fault"]) == ("refused", True)
        assert "/private" not in verdict["reason"]
        assert "/private/path is down" in host.notice("could not be checked")
        with Store.for_reading(host.path) as store:
            assert store.entries.find("Otter") is None
        outage.clear()
        assert host.hand_in("Otter", *NEEDY)["state"] == "accepted"


def test_close_to_the_deadline_an_upload_outlasts_the_machines_fault(hosted, outage):
    with hosted(hosting={"deadline": soon(hours=1)}).running() as host:
        receipt = host.upload("Otter", *NEEDY)
        host.notice("It waits, and is tried again")
        assert host.status("Otter")["quota"]["submissions"]["left"] == 9
        assert host.hand_in("Otter", b"def (")["state"] == "refused"
        outage.clear()
        verdict = host.verdict("Otter", receipt)
    assert (verdict["state"], verdict["reason"], verdict["machine_fault"]) == ("accepted", "", False)


def test_an_upload_that_was_held_up_never_replaces_a_later_one(hosted, outage):
    with hosted(hosting={"deadline": soon(hours=1)}).running() as host:
        receipt = host.upload("Otter", *NEEDY)
        assert host.hand_in("Otter")["version"] == 1
        outage.clear()
        assert "a later one has been accepted" in host.verdict("Otter", receipt)["reason"]
    assert len(host.status("Otter")["versions"]) == 1


def test_revoking_a_token_gives_up_what_is_held(hosted, organiser, outage):
    with hosted(hosting={"deadline": soon(hours=1)}).running() as host:
        account = host.account("Otter")
        host.upload("Otter", *NEEDY)
        host.notice("It waits")
        host.path.write_text("a broken: [edit")
        organiser("invite", "Otter", "--revoke")
        host.notice("It is refused")
    assert [each["state"] for each in host.portal.status(account)["submissions"]] == ["refused"]


@pytest.mark.parametrize("others_work", [True, False])
def test_only_an_upload_that_fails_alone_stops_being_held(hosted, monkeypatch, others_work):
    tries = []

    def buggy(*_):
        tries.append(1)
        raise ZeroDivisionError

    monkeypatch.setattr("arena.host.runner.checker.unpack", buggy)
    if not others_work:
        monkeypatch.setattr("arena.host.runner.checker.Checker._example_passes", lambda *_: False)
    with hosted(hosting={"deadline": soon(hours=1)}).running() as host:
        host.upload("Otter")
        host.until(lambda: len(tries) > 6 or host.status("Otter")["submissions"][0]["state"] == "refused")
    assert ("at no other" in host.status("Otter")["submissions"][0]["reason"]) == others_work
    assert "ZeroDivisionError" in host.notice("could not be checked")


def test_two_uploads_of_one_moment_get_their_own_verdicts(hosted):
    host, now = hosted(), time.time()
    receipts = [host.upload("Otter", content, received=now) for content in (b"def (", bot())]
    with host.running():
        assert [host.verdict("Otter", each)["state"] for each in receipts] == ["refused", "accepted"]


def test_the_image_of_an_entrant_who_is_erased_during_the_check_is_removed(hosted, organiser, monkeypatch):
    removed, real = [], checker.run_checks

    def erasing(*arguments):
        with HostDatabase(host.path) as database:
            Accounts(database).erase(account)
        return real(*arguments)

    monkeypatch.setattr(checker, "run_checks", erasing)
    monkeypatch.setattr(checker, "remove_bot_images", removed.extend)
    host = hosted()
    account = host.account("Otter")
    host.upload("Otter")
    with host.running():
        assert host.until(lambda: removed) == [digest_of({"bot.py": bot("Otter")})]


def test_practice_is_unranked_on_other_deals_and_outlasts_the_deadline(hosted, organiser):
    with hosted(bots=["random", "tactician"]).running() as host:
        host.hand_in("Otter")
        host.hand_in("Heron")
        host.edit(hosting={"deadline": soon(seconds=-5)})
        host.notice("is in force")
        host.until(lambda: games_of(organiser, "Otter") == 24)
        before = organiser.games()
        crash = host.hand_in("Otter", bot(2, "crash"), kind=TaskKind.PRACTICE)
        stored = host.verdict(
            "Otter", host.portal.use_version(host.account("Otter"), TaskKind.PRACTICE, None)
        )
        dead = host.hand_in("Otter", bot(3, "never starts"), kind=TaskKind.PRACTICE)
    assert [each["opponent"] for each in crash["results"]] == ["random", "tactician", "your version 1"]
    assert [each["opponent"] for each in stored["results"]] == ["random", "tactician"]
    assert (dead["state"], "ImportError" in dead["reason"]) == ("refused", True)
    first = crash["results"][0]
    assert (first["games"], first["wins"], first["faults"]) == (8, 0, 8)
    assert "KeyError" in first["problems"][0]
    game = first["replays"][0]["id"]
    assert "your bot" in host.portal.practice_replay(host.account("Otter"), crash["id"], game)["seats"]
    with pytest.raises(NotFound):
        host.portal.practice_replay(host.account("Heron"), crash["id"], game)
    seeds = [block.seed for block in organiser.blocks if not block.match_key]
    assert len({*seeds, "7"}) == len(seeds) + 1 == 7
    assert organiser.games() == before
    assert (len(host.status("Otter")["submissions"]), len(host.status("Otter")["versions"])) == (1, 1)
