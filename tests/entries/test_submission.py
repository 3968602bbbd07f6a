"""`arena submit` and `arena withdraw`."""

import pytest

from tests.organiser import write_bots


@pytest.fixture(autouse=True)
def two_listed_bots(organiser):
    organiser.ladder("ab")
    write_bots(organiser.folder, "mine", "other")


def names(organiser):
    return {row["bot"] for row in organiser.run()["standings"] if row["games"]}


def test_a_version_is_added_only_when_the_files_have_changed(organiser):
    assert "Submitted mine as version 1." in organiser("submit", "mine.py").stdout
    assert "mine is unchanged: still version 1." in organiser("submit", "mine.py").stdout
    write_bots(organiser.folder, "mine", habit="bolder")
    assert "Submitted mine as version 2." in organiser("submit", "mine.py").stdout
    assert "Submitted mine as version 3." in organiser("submit", "mine@1").stdout


def test_a_submission_is_a_frozen_copy(organiser):
    organiser("submit", "mine.py", "--name", "Zoë 2026")
    (organiser.folder / "mine.py").unlink()
    assert names(organiser) == {"a", "b", "Zoë 2026"}


def test_bots_of_one_team_do_not_meet(organiser):
    organiser("submit", "mine.py", "other.py", "--team", "red")
    assert organiser.run()["games"] == 50


def test_a_withdrawn_bot_leaves_the_standings_and_returns_with_its_games(organiser):
    organiser("submit", "mine.py")
    before = organiser.run()
    assert "Withdrew mine." in organiser("withdraw", "MINE").stdout
    assert "already withdrawn" in organiser("withdraw", "mine").stdout
    assert names(organiser) == {"a", "b"}
    assert "back in play" in organiser("submit", "mine.py").stdout
    after = organiser.run()
    assert (after["new_games"], after["standings"]) == (0, before["standings"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["submit", "mine.py", "a=other.py"], 'ladder.yaml:1: the ladder file already has a bot named "a"'),
        (["submit", "mine.py", "MINE=other.py"], "is given twice"),
        (["submit", "mine.py", "other.py", "--name", "x"], "--name is for one bot"),
        (["submit", "mine.py", "--name", "x@2"], "looks like a version"),
        (["submit", "absent.py"], 'no bot "absent.py"'),
        (["withdraw", "a"], "is named in the ladder file"),
        (["withdraw", "nobody"], 'no bot on this ladder is named "nobody"'),
    ],
)
def test_a_refused_command_changes_nothing(organiser, arguments, message):
    assert message in organiser(*arguments, code=2).stderr
    assert names(organiser) == {"a", "b"}
