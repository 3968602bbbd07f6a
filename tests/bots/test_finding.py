"""Finding the one bot of a hand-in, alike in a folder and in an archive."""

import stat

import pytest

from arena.bots import finding, intake
from arena.bots.folders import list_folder
from arena.bots.sources import load_package, load_path
from arena.config.settings import ContainerOptions
from arena.errors import InputError
from tests.bots.packing import BOT, folder_of, tar_of, zip_of

OTHER = BOT + b"# another\n"
ONLY = {"bot.py": BOT}
NEEDS = {"requirements.txt": b"numpy\n"}
DERIVED = b"from base import Passive\nclass Mine(Passive): ...\n"
USER = b"import helper\nopen('table.csv')\n" + BOT
VENV = {"env/pyvenv.cfg": b"", "env/lib/pkg/bot.py": OTHER}


@pytest.fixture(params=["folder", "zip", "tar"])
def load(request, tmp_path):
    def load(files):
        if request.param == "folder":
            folder_of(tmp_path / "in", files)
        else:  # with no suffix, since the bytes tell
            (tmp_path / "in").write_bytes(zip_of(files) if request.param == "zip" else tar_of(files, "gz"))
        return load_path(tmp_path / "in", ContainerOptions())

    return load


def nested(depth):
    return ONLY if depth == 0 else {f"{depth}.zip": zip_of(nested(depth - 1))}


@pytest.mark.parametrize(
    ("files", "bot", "left_out"),
    [
        ({"main.py": BOT}, ONLY, ()),
        ({"bot.py.txt": BOT}, ONLY, ()),
        ({"bot (1).py": BOT, **NEEDS}, ONLY | NEEDS, ()),
        ({"mine/Bot.py": BOT, "mine/data/a": b"1", "docs/a.md": b""}, ONLY | {"data/a": b"1"}, ("docs",)),
        ({"src/bot.py": BOT, "README.md": b"", **NEEDS}, ONLY | NEEDS, ("README.md",)),
        ({"src/bot.py": BOT, ".devcontainer/Dockerfile": b""}, ONLY, (".devcontainer",)),
        ({"src/mine.py": BOT, "tests/test_it.py": OTHER}, ONLY, ("tests",)),
        ({"src/bot.py": BOT, **VENV}, ONLY, ()),
        ({"mine.py": BOT, **VENV}, ONLY, ()),
        ({"mine.py": DERIVED, "base.py": BOT}, {"bot.py": DERIVED, "base.py": BOT}, ()),
        ({"mine.py": BOT, "run.py": b"import mine"}, ONLY | {"mine.py": BOT, "run.py": b"import mine"}, ()),
        (
            {"bot (2).py": USER, "helper (1).py": b"", "table (1).csv": b"", "level-1.csv": b""},
            {"bot.py": USER, "helper.py": b"", "table.csv": b"", "level-1.csv": b""},
            (),
        ),
        ({"mine.py": BOT, "data.zip": zip_of({"a": b""})}, ONLY | {"data.zip": zip_of({"a": b""})}, ()),
        ({"bot.tar-1.gz": tar_of(ONLY, "gz"), "a.docx": zip_of({"bot.py": OTHER})}, ONLY, ("a.docx",)),
        ({"upload": zip_of({"a/bot.py": BOT, "b.pdf": b""})}, ONLY, ("upload/b.pdf",)),
        ({"mine/bot.py": BOT, "mine.zip": zip_of({"mine/bot.py": BOT})}, ONLY, ("mine.zip",)),
        (nested(3), ONLY, ()),
    ],
)
def test_the_one_bot_is_taken_with_its_files(load, files, bot, left_out):
    loaded = load(files)
    assert (loaded.package.files(), loaded.left_out) == (bot, left_out)


def test_a_bot_at_the_top_keeps_all_that_is_beside_it(load):
    files = {"bot.py": BOT, "old/bot.py": OTHER, "a-1.py": OTHER, "report.pdf": b"x", "b.zip": zip_of(ONLY)}
    assert load(files).package.files() == files


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": BOT, "b.py": OTHER}, "it holds 2 bots: a.py, b.py. Hand in only the one"),
        ({"old/bot.py": BOT, "new.zip": zip_of({"x.py": OTHER})}, "2 bots: new.zip/x.py, old."),
        ({f"{n}/bot.py": BOT for n in range(7)}, "7 bots: 0, 1, 2, 3, 4 and 2 more."),
        ({"bot.py": b"def (", "old/bot.py": BOT}, "bot.py:1: syntax error"),
        ({"mine.py": BOT + b"def (", "helper.py": b""}, "mine.py:6: syntax error"),
        ({"mine.py": b"class Mine: ..."}, "mine.py has no Bot class"),
        ({"a.py": b"", "b.py": b""}, "no Bot class is in a.py, b.py"),
        ({"uno.ipynb": b"{}"}, "uno.ipynb is a notebook"),
        ({"bot.zip": b"Rar!\x1a\x07\0"}, "bot.zip: it is a RAR archive"),
        ({"bot.zip": b""}, "bot.zip: the file is empty"),
        ({"bot.zip": zip_of(ONLY)[:-30]}, "bot.zip: it is damaged"),
        ({"bot.zip": zip_of({"../bot.py": BOT})}, "outside the bot's folder"),
        (nested(4), "too many archives"),
        ({f"{n:02}.zip": zip_of({"a": b""}) for n in range(21)}, "20.zip: there are too many archives"),
    ],
)
def test_anything_else_is_explained_to_its_author(load, files, words):
    with pytest.raises(InputError) as raised:
        load(files)
    assert words in str(raised.value)
    assert "export" not in raised.value.reason


def test_a_large_document_beside_the_bot_is_left_out(load, monkeypatch):
    monkeypatch.setattr(intake, "MAX_BYTES", 1000)
    loaded = load({"bot.py": BOT, "demo.mp4": bytes(1000)})
    assert (loaded.package.files(), loaded.left_out) == (ONLY, ("demo.mp4",))


def test_inner_archives_share_one_limit(tmp_path):
    folder_of(tmp_path, {"a.tar": tar_of({"a": b""}), "b.tar": tar_of(ONLY)})
    with pytest.raises(InputError, match=r"b\.tar: it exceeds the limit"):
        finding.find_in(list_folder(tmp_path), dockerfiles=False, room=15_000)


def test_an_archive_in_a_folder_is_the_same_bot_as_on_its_own(tmp_path):
    folder_of(tmp_path, {"a.zip": zip_of({**ONLY, **VENV, ".venv/big": bytes(2**21)}, method=0)})
    assert load_package(tmp_path) == load_package(tmp_path / "a.zip")


@pytest.mark.parametrize("main", ["bot.py", "mine/bot.py"])
def test_a_zipped_environment_by_any_name_is_left_out_with_its_links(tmp_path, main):
    archive = zip_of({main: BOT, "env/bin/python": b"", **VENV}, kinds={"env/bin/python": stat.S_IFLNK})
    assert load_package(folder_of(tmp_path, {"a.zip": archive}) / "a.zip").files() == ONLY


def test_a_link_is_not_followed_to_find_a_bot(tmp_path):
    folder_of(tmp_path, {"rival.zip": zip_of(ONLY), "in/a.txt": b""})
    (tmp_path / "in/mine.zip").symlink_to(tmp_path / "rival.zip")
    with pytest.raises(InputError, match=r"mine\.zip is a link"):
        load_package(tmp_path / "in")


def test_a_zip_that_is_named_like_a_python_file_is_a_zip(tmp_path):
    assert load_package(folder_of(tmp_path, {"bot.py": zip_of(ONLY)}) / "bot.py").files() == ONLY
