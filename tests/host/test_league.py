"""The ranked games of a host, as the organiser edits the file and gives commands."""

import json

import pytest

from arena.errors import InputError
from arena.host.quotas import Closed
from arena.host.tasks import TaskKind
from tests.host.hosted import games_of, rows, soon
from tests.store.sample import restore


def season(organiser):
    return json.loads(organiser("standings", "--json").stdout)["season"]


def test_edits_are_taken_up(hosted, organiser):
    with hosted().running() as host:
        host.hand_in("Otter")
        host.edit(bots=["random", "tactician"], hosting={"notice": "Finals on Friday"})
        host.until(lambda: games_of(organiser, "Otter") == 16)
        assert host.status("Otter")["notice"] == "Finals on Friday"
        host.edit(limits={"move_time": "50ms"})
        host.until(lambda: season(organiser) == 2)
        host.hand_in("Heron")
        host.until(lambda: games_of(organiser, "Heron") == 24)
    assert organiser.checked[-1].settings.limits.move_time == 0.05
    assert not any("Stop it" in notice for notice in host.notices)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bots: [random\n", "ladder.yaml:"),
        ("", "is empty"),
        (None, "no such file"),
        ("rules: party\nsandbox: process\n", "does not contain"),
        ("allow_dockerfiles: true\n", "takes no Dockerfiles"),
        ("bots: [tactican]\n", 'Did you mean "tactician"'),
        ("bots: [otter=tactician]\n", "the name of an invited entrant"),
        ("hosting: {dedline: 2131-01-01}\n", 'Did you mean "deadline"'),
    ],
)
def test_a_broken_edit_is_reported_once_and_ignored(hosted, organiser, text, words):
    with hosted(hosting={"notice": "kept"}).running() as host:
        host.account("Otter")
        host.path.unlink() if text is None else host.path.write_text(text)
        assert words in host.notice("is ignored")
        host.hand_in("Otter")
        assert host.status("Otter")["notice"] == "kept"
        host.until(lambda: organiser.played)
    host.edit()
    assert (season(organiser), games_of(organiser, "Otter")) == (1, 8)
    assert sum("is ignored" in notice for notice in host.notices) == 1


@pytest.mark.parametrize("keys", [{"sandbox": "process"}, {"allow_dockerfiles": True}])
def test_the_host_refuses_what_does_not_contain_strangers(hosted, organiser, keys):
    hosted(**keys)
    assert "a host" in organiser("host", code=2).stderr
    assert not (organiser.folder / ".arena").exists()


def test_a_stored_dockerfile_is_not_left_to_forfeit(hosted, organiser):
    host = hosted(allow_dockerfiles=True)
    (organiser.folder / "whale").mkdir()
    (organiser.folder / "whale/Dockerfile").write_text("FROM scratch\n")
    organiser("submit", "whale", "--force")
    host.edit(allow_dockerfiles=False)
    with pytest.raises(InputError, match="whale has a Dockerfile"), host.running():
        pass
    organiser("submit", "whale=tactician")
    with host.running():
        receipt = host.portal.use_version(host.account("whale"), TaskKind.ACTIVATION, 1)
        assert "it has a Dockerfile" in host.verdict("whale", receipt)["reason"]


def test_a_knockout_is_drawn_only_after_the_last_deadline_and_check(hosted, organiser):
    with hosted(
        format="knockout", bots=["random", "tactician"], hosting={"deadline": soon(hours=1)}
    ).running() as host:
        host.hand_in("Otter")
        host.account("Heron")
        organiser("invite", "Heron", "--until", soon(hours=1))
        host.edit(hosting={"deadline": soon(hours=-1)})
        host.notice("is in force")
        host.upload("Heron")
        assert organiser.played == 0
        organiser("close")
        host.until(lambda: [row["rank"] for row in rows(organiser).values()] == [1, 2, 3, 3])


def test_void_wakes_a_host_that_has_nothing_to_play(hosted, organiser):
    with hosted().running() as host:
        host.hand_in("Otter")
        host.until(lambda: games_of(organiser, "Otter") == 8)
        host.until(iter([False, False, True]).__next__)
        organiser("void", "Otter", "--reason", "a power cut")
        host.until(lambda: organiser.played == 16 and games_of(organiser, "Otter") == 8)
        assert "already running" in organiser("run", code=2).stderr


def test_a_store_of_format_1_is_hosted_with_its_games(hosted, organiser):
    restore(1, organiser.folder)
    path = organiser.folder / "ladder.yaml"
    path.write_text(path.read_text().replace("sandbox: process", "sandbox: docker"))
    before = organiser.games()
    with hosted().running() as host:
        with pytest.raises(Closed, match="the draw has been made"):
            host.upload("Otter")
        path.write_text(path.read_text().replace("stages:", "# stages:"))
        host.notice("is in force")
        assert host.hand_in("Otter")["version"] == 1
        host.until(lambda: games_of(organiser, "Otter"))
    after = organiser.games()
    assert [game for game in before if game not in after] == []


def test_a_league_that_becomes_a_knockout_waits_for_its_draw(hosted, organiser):
    with hosted(bots=["random", "tactician"]).running() as host:
        host.until(lambda: organiser.played)
        host.edit(format="knockout")
        host.notice("is in force")
        host.until(iter([False, False, True]).__next__)
        assert host.hand_in("Otter")["version"] == 1
    assert organiser.played == 8


SHARED = {"kind": "gauntlet", "against": ["tactician"], "deals": "shared"}


def test_shared_deals_are_hosted_only_while_the_ladder_is_closed(hosted, organiser):
    with hosted().running() as host:
        host.edit(format=SHARED)
        assert "`deals: shared`" in host.notice("is ignored")
    assert "arena close" in organiser("host", code=2).stderr
    organiser("close")
    with host.running():
        host.until(lambda: games_of(organiser, "random") == 8)
        assert "stays closed" in organiser("close", "--undo", code=2).stderr
    organiser("close", "--undo")
    with pytest.raises(Closed):  # as it would be after a race with the host's start
        host.upload("Otter")
