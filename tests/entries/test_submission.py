"""`arena submit` and `arena withdraw`."""

from contextlib import suppress

import pytest

from arena import api
from arena.errors import ArenaError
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


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"limits": {"memory": "1GiB"}}, "limits.memory is 1GiB, not 512MiB. That run"),
        ({"seed": "8"}, "it has another seed, or names another season. That run"),
        ({"games": 12}, None),
    ],
)
def test_submit_says_whether_the_run_in_progress_must_be_restarted(organiser, change, words):
    said = []

    def change_and_submit():
        organiser.ladder("ab", **change)
        said.append(organiser("submit", "mine.py"))

    organiser.after_games(8, change_and_submit)
    with suppress(ArenaError):  # How the run itself ends is tested with the run.
        api.Ladder().run()
    assert ("will notice the change" in said[0].stdout) == (words is None)
    assert ("must be restarted" in said[0].stderr) == (words is not None)
    assert (words or "") in said[0].stderr


def test_the_exit_code_tells_a_failed_check_from_input_that_is_wrong(organiser):
    write_bots(organiser.folder, "failing", habit="crash")
    (organiser.folder / "empty.py").touch()
    organiser("submit", "empty.py", code=2)
    organiser("submit", "failing.py", code=3)
    organiser("submit", "empty.py", "mine.py", code=3)
    shown = organiser("submit", "--help").stdout
    assert "2  Nothing was submitted" in shown
    assert "3  A bot failed its check" in shown
