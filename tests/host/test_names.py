import threading

import pytest

from arena.host.runner.checker import Checker
from arena.host.tasks import TaskKind
from tests.host.hosted import bot, games_of, rows
from tests.names.contest import places_with

pytestmark = pytest.mark.usefixtures("no_docker")


def test_a_renamed_entrant_sees_the_new_name_and_uploads_to_the_same_entry(hosted, organiser):
    with hosted().running() as host:
        host.hand_in("Otter")
        practice = host.hand_in("Otter", kind=TaskKind.PRACTICE)
        host.until(lambda: games_of(organiser, "Otter") == 8)

        organiser("rename", "Otter", "Stoat")
        organiser("rename", "random", "Baseline")
        host.notices.clear()

        assert host.hand_in("Otter", bot("better"))["version"] == 2
        host.until(lambda: games_of(organiser, "Stoat") == 8)
    account = host.account("Otter")
    told = [host.status("Otter"), host.portal.logs(account), organiser("invite").stdout, host.notices]
    assert all("Stoat" in str(each) and "Otter" not in str(each) for each in told)
    assert set(rows(organiser)) == {"Stoat", "Baseline"}
    assert [each["opponent"] for each in host.portal.task(account, practice["id"])["results"]] == ["Baseline"]


def test_a_check_that_is_under_way_brings_nothing_of_an_erased_entrant_back(hosted, organiser, monkeypatch):
    began, erased, record = threading.Event(), threading.Event(), Checker._record

    def record_late(*arguments):
        began.set()
        erased.wait(100)
        return record(*arguments)

    with hosted().running() as host:
        host.hand_in("Otter", bot("Otter", "prints"))
        host.until(lambda: games_of(organiser, "Otter") == 8)
        monkeypatch.setattr(Checker, "_record", record_late)
        host.upload("Otter", bot("Otter again"))
        host.until(began.is_set)

        organiser("erase", "Otter", "--yes")
        erased.set()

        host.hand_in("Heron")
        host.until(lambda: games_of(organiser, "Heron") == 8)
    assert host.account("Otter") is None
    assert places_with(organiser.folder, "Otter") == []
