"""The later example bots have requirements, and names that a user's own bots may have too."""

import json

import pytest

from arena.bots.examples import example_bots
from arena.bots.sources import find_bot
from arena.config.ladder import load_ladder
from arena.kit.ladder import practice_ladder
from arena.store.lookup import look_up
from arena_sdk.testing.bots import _place, load_bot
from tests.bots.packing import folder_of
from tests.organiser import EAGER

MINE = EAGER.replace("Eager", "Mine").encode()


@pytest.fixture(autouse=True)
def example(tmp_path_factory, monkeypatch):
    """A light stand-in, which has no requirements and no weights to load."""
    files = dict.fromkeys(["random/bot.py", "champion/bot.py"], EAGER.encode())
    folder = folder_of(tmp_path_factory.mktemp("examples"), files)
    monkeypatch.setattr("arena.bots.examples.shipped", lambda _: folder)
    monkeypatch.setattr("arena_sdk.loading.EXAMPLE_FOLDERS", [folder])
    return example_bots()["champion"]


def test_the_name_means_the_example_until_the_user_has_such_a_folder(organiser, example):
    assert find_bot("champion").path == _place("champion") == example
    folder_of(organiser.folder, {"champion/bot.py": MINE, "random/bot.py": MINE})
    assert find_bot("champion").path.resolve() == _place("champion") == organiser.folder / "champion"
    assert find_bot("random").path == _place("random") == example.with_name("random")


def test_an_example_names_the_requirements_that_are_missing(example):
    folder_of(example, {"bot.py": b"import not_installed", "requirements.txt": b"its-package\n"})
    with pytest.raises(ModuleNotFoundError, match="The example bot champion needs its-package"):
        load_bot("champion")


def test_a_new_bot_may_have_the_name(organiser):
    organiser("new", "champion")
    assert (organiser.folder / "champion/bot.py").exists()


@pytest.mark.parametrize("name", ["champion", "Champion"])
def test_a_ladders_bot_keeps_the_name(organiser, name):
    folder_of(organiser.folder, {"mine.py": MINE, "ladder.yaml": b"bots: [random]"})
    assert look_up(name, load_ladder(organiser.folder / "ladder.yaml")).package.files()["bot.py"] != MINE
    (organiser.folder / "ladder.yaml").write_text(f"bots: [{name}=mine.py]")
    assert look_up(name, load_ladder(organiser.folder / "ladder.yaml")).package.files()["bot.py"] == MINE


@pytest.mark.parametrize(
    ("files", "kept"), [({}, ["random", "champion"]), ({"champion/bot.py": MINE}, ["random"])]
)
def test_a_kit_does_not_take_the_organisers_bot_for_the_example(organiser, files, kept):
    ladder = {"format": {"kind": "gauntlet", "against": ["random", "champion"]}}
    folder_of(organiser.folder, {"ladder.yaml": json.dumps(ladder).encode(), **files})
    practice = practice_ladder(load_ladder(organiser.folder / "ladder.yaml"))
    assert [name for name in ("random", "champion") if name in practice] == kept
