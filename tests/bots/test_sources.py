import os
import unicodedata

import pytest

from arena.bots.examples import example_bots, is_example
from arena.bots.package import Package
from arena.bots.sources import find_bot, load_package
from arena.errors import InputError
from tests.bots.packing import BOT, folder_of, tar_of, zip_of


def refusal(path):
    with pytest.raises(InputError) as raised:
        load_package(path)
    assert str(raised.value).startswith(f"{path}: ")
    return str(raised.value)


def test_a_file_a_folder_and_an_archive_are_the_same_bot(tmp_path):
    forms = {
        "a.py": BOT,
        "b/bot.py": BOT,
        "c.ZIP": zip_of({"c/bot.py": BOT}),
        "d.tgz": tar_of({"bot.py": BOT}),
    }
    folder_of(tmp_path, forms)
    assert {load_package(path) for path in tmp_path.iterdir()} == {Package.of({"bot.py": BOT})}


def test_a_version_follows_names_and_contents_only(tmp_path):
    first = load_package(folder_of(tmp_path, {"bot.py": BOT, "a": b"bc"}))
    os.utime(tmp_path / "bot.py", (0, 0))
    (tmp_path / "a").chmod(0o700)
    litter = [".venv/x", ".git/x", "__pycache__/x", "data/__pycache__/x", "env/pyvenv.cfg", "env/lib/x"]
    assert load_package(folder_of(tmp_path, dict.fromkeys(litter, b"x"))) == first
    assert Package.of(first.files(), pins="numpy==2.1.3").digest == first.digest
    assert Package.of({"bot.py": BOT, "ab": b"c"}).digest != first.digest


@pytest.mark.parametrize("name", ["Team Otter", "Արամ", "机器人", "No", "2026", "José", "v1.2"])
@pytest.mark.parametrize("suffix", [".py", ".zip", ".tar.gz"])
def test_a_bot_is_named_after_its_file(tmp_path, name, suffix):
    file = unicodedata.normalize("NFD", name) + suffix
    folder_of(tmp_path, {file: b""})
    assert find_bot(file, tmp_path).name == name


def test_a_name_can_be_given_and_a_path_can_be_spelt_as_on_windows(tmp_path):
    folder_of(tmp_path, {"bots/a/bot.py": BOT})
    found = find_bot("Ann=bots\\a", tmp_path)
    assert (found.name, found.path) == ("Ann", tmp_path / "bots/a")


def test_an_entrant_cannot_pass_for_an_example(tmp_path):
    folder_of(tmp_path, {"random/bot.py": BOT})
    assert is_example(load_package(find_bot("random", tmp_path).path))
    assert not is_example(load_package(find_bot("./random", tmp_path).path))


@pytest.mark.parametrize(("typed", "meant"), [("randm", "random"), ("mybot.py", "my_bot.py")])
def test_a_missing_bot_gets_a_suggestion(tmp_path, typed, meant):
    folder_of(tmp_path, {"my_bot.py": BOT})
    with pytest.raises(InputError, match=f'no bot "{typed}".*Did you mean "{meant}"'):
        find_bot(typed, tmp_path)


@pytest.mark.parametrize(
    "typed", ["", "a\0b", "a\0/b", "x" * 5000, "x" * 5000 + "/y", "~nobody-here/x"], ids=len
)
def test_an_impossible_path_is_bad_input(tmp_path, typed):
    with pytest.raises(InputError):
        find_bot(typed, tmp_path)


def test_a_link_in_a_folder_is_never_followed(tmp_path):
    folder_of(tmp_path, {"bot/bot.py": BOT, "seed.txt": b"secret"})
    (tmp_path / "bot/data").symlink_to(tmp_path / "seed.txt")
    assert "data is a link" in refusal(tmp_path / "bot")


def test_a_pipe_in_a_folder_is_never_opened(tmp_path):
    os.mkfifo(folder_of(tmp_path, {"bot.py": BOT}) / "data")
    assert "data is a special file, such as a device or a pipe" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "has no files"),
        ({"a/bot.py": BOT, "b/bot.py": BOT + b"#"}, "it holds 2 bots: a, b. Hand in only"),
        ({"final.zip": b"PK"}, "final.zip: it is damaged"),
        ({"essay.pdf": b"x"}, "no bot.py, only essay.pdf"),
        ({"bot.py": b" \n"}, "bot.py is empty"),
        ({"bot.py": b"x = 1\ndef play(:\n"}, "bot.py:2: syntax error"),
        ({"bot.py": b"import random\nclass Mine:\n    pass\n"}, "has no Bot class"),
        ({"bot.py": b"from arena_sdk import Bot\ndef play(turn): ...\n"}, "has no Bot class"),
        ({"bot.py": BOT.decode().encode("utf-16")}, "Save it as UTF-8"),
        ({"bot.py": b"x = " + b"-" * 100_000 + b"1"}, "nested too deeply"),
    ],
)
def test_what_cannot_be_a_bot_is_explained(tmp_path, files, words):
    assert words in refusal(folder_of(tmp_path, files))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.rar", b"Rar!", "a zip or tar"),
        ("a.zip", b"", "is empty"),
        ("a.zip", b"<html>", "not a zip or tar"),
    ],
)
def test_a_file_of_the_wrong_kind_is_explained(tmp_path, name, content, words):
    assert words in refusal(folder_of(tmp_path, {name: content}) / name)


@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": b"\xef\xbb\xbf" + BOT.replace(b"\n", b"\r\n")},
        {"bot.py": b"import arena_sdk as sdk\nclass Mine(sdk.Bot): ...\n"},
        {"bot.py": b"from brain import Passive\n", "brain.py": BOT},
        {"bot.py": b"from some_wheel import Clever\n"},
    ],
)
def test_what_may_be_a_bot_is_accepted(tmp_path, files):
    assert load_package(folder_of(tmp_path, files)).files() == files


def test_loading_runs_none_of_the_bots_code(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n".encode()
    files = {"bot.py": trap + b"import brain\n", "brain.py": trap + BOT, "setup.py": trap}
    load_package(folder_of(tmp_path / "bot", files))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name", [name for name, path in example_bots().items() if (path / "bot.py").exists()]
)
def test_every_python_example_loads(name):
    assert is_example(load_package(find_bot(name).path))
