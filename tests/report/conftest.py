import pytest
from rich.text import Text

from arena.cli.console import console
from arena.store.store import Store
from tests.organiser import Organiser
from tests.store.playing import SEED


@pytest.fixture
def organiser(tmp_path, monkeypatch):
    """Runs commands in this process, in a folder whose ladder has the seed of `tests.store.playing`."""
    (tmp_path / "ladder.yaml").write_text(f"seed: {SEED}\n")
    return Organiser(tmp_path, monkeypatch)


@pytest.fixture
def configure(organiser):
    """Adds lines to the ladder file."""

    def add(lines):
        with (organiser.folder / "ladder.yaml").open("a") as ladder:
            print(lines, file=ladder)

    return add


@pytest.fixture
def store(organiser):
    with Store.for_writing(organiser.folder / "ladder.yaml") as opened:
        yield opened


@pytest.fixture
def on_terminal(organiser, monkeypatch):
    """Runs a command as if in a terminal of this width, and gives what it drew."""

    def run(width, *arguments):
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("NO_COLOR", raising=False)
        console.cache_clear()
        console().width = width
        return Text.from_ansi(organiser(*arguments).stdout)

    yield run
    console.cache_clear()
