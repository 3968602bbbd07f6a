"""What an author is told while pip works, and when it finds no wheels. The index is on loopback."""

import re
import threading

import pytest
from packaging.requirements import Requirement

from arena import api
from arena.config.settings import ContainerOptions
from arena.sandbox.blame import BuildFailed
from arena.sandbox.wheels import Target
from tests.organiser import EAGER
from tests.sandbox.servers import MeteredIndex, as_pips_own, serving
from tests.sandbox.test_requirements import needing, publish

FETCHING = "Fetching the packages in requirements.txt: odds"


@pytest.fixture
def index(tmp_path, monkeypatch):
    with as_pips_own(MeteredIndex(tmp_path / "index"), monkeypatch) as index:
        publish(index.folder, "odds", 1)
        yield index


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ladder.yaml").write_text("sandbox: process")
    (tmp_path / "otter").mkdir()
    (tmp_path / "otter/bot.py").write_text(f"import odds\n{EAGER}")
    (tmp_path / "otter/requirements.txt").write_text("odds")
    return tmp_path / "otter"


def test_a_frozen_and_hashed_list_is_fetched_from_pips_index_alone(launchers, index, tmp_path):
    with serving(MeteredIndex(tmp_path / "elsewhere")) as other:
        publish(other.folder, "odds", 2)
        options = "".join(f"{option} {other.url}\n" for option in ("-i", "--extra-index-url", "-f", "-e"))
        wanted = f"{options}odds \\\n    --hash=sha256:{'0' * 64}\nuno-arena @ {other.url}\n"

        assert launchers.freeze(needing(wanted), ContainerOptions()).pins() == "odds==1"
        assert other.asked == []


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ("pywin32==306\nodds", "pywin32==306 has no Linux wheel for Python 3.*remove that line"),
        ("protobuf==4", r"protobuf is provided, since the SDK needs 5.28.1 or newer. Remove the line"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("old", "old needs protobuf<5, but protobuf is provided.* a newer old"),
                ("ods", "ods is not on the package index"),
                ("random", "random is a part of Python"),
                ("odds==7", "odds==7 has no Linux wheel for Python .*, but version 1 has"),
                ("odds==1+cpu", r"odds==1\+cpu is from another package index"),
                ("fussy\nprotobuf==6", r"no version meets protobuf==6 and protobuf>6 \(for fussy\)"),
            ]
        ),
    ],
)
def test_a_refusal_names_the_package_and_the_cause(launchers, index, wanted, reason):
    (index.folder / "pywin32-306-cp311-cp311-win_amd64.whl").touch()
    for version in (4, 6, 7):
        publish(index.folder, "protobuf", version)
    publish(index.folder, "old", 1, "Requires-Dist: protobuf<5")
    publish(index.folder, "fussy", 1, "Requires-Dist: protobuf>6")
    with pytest.raises(BuildFailed, match=f"^requirements.txt: {reason}"):
        launchers.freeze(needing(wanted), ContainerOptions())


@pytest.mark.slow
def test_check_quotes_a_long_refusal_whole(index, bot):
    publish(index.folder, "torch", 2, "Requires-Dist: nvidia-cudnn")
    (bot / "requirements.txt").write_text("torch")
    (problem,) = api.check(bot).problems
    assert re.search(r"could not be built.*\(nvidia-cudnn\).*`\+cpu`", problem, re.DOTALL)


@pytest.mark.parametrize(
    "command",
    [
        lambda bot, progress: api.check(bot, progress=progress),
        pytest.param(
            lambda bot, progress: api.match([bot, "random"], games=1, sandbox="process", progress=progress),
            marks=pytest.mark.slow,
        ),
        lambda bot, progress: api.Ladder().submit(bot, force=True, progress=progress),
    ],
    ids=["check", "match", "submit"],
)
def test_a_command_says_what_it_is_fetching(index, bot, command):
    """The index holds the wheel back until the command has said so."""
    said, send = threading.Event(), index._send
    index._send = lambda *given: said.wait(30) and send(*given)
    command(bot, lambda event: FETCHING in event.message and said.set())
    assert said.is_set()


def test_uvs_conditions_are_judged_by_the_bots_python():
    newer = Requirement('odds; python_full_version >= "3.99"')
    assert (Target(python="3.99").wants(newer), Target().wants(newer)) == (True, False)
