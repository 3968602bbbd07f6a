"""A bot that runs in its author's process has what it would have in a sandbox, and leaves the rest alone."""

import copy
import os
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from textwrap import dedent

import gymnasium
import pytest

from arena_sdk import Bot
from arena_sdk.learn import gym_env
from arena_sdk.loading import NoBot
from arena_sdk.testing import ask, load_bot, play_games, turn_at

TURN = turn_at("R1 R2 R3", top="R7")
BOT = """\
from arena_sdk import Bot
{top}

class Mine(Bot):
    def play(self, turn):
        {play}
        return turn.plays[0] if turn.plays else turn.default
"""
# It reads a file and imports at every stage, and its state is of its own class.
READER = """\
import pickle
from arena_sdk import Bot

AT_IMPORT = open("name.txt").read()

class Reader(Bot):
    @classmethod
    def on_load(cls):
        cls.name = open("name.txt").read()

    def on_start(self, start):
        from helper import Counter
        self.counter = Counter()

    def play(self, turn):
        import helper
        assert open("name.txt").read() == helper.NAME == self.name == AT_IMPORT
        assert type(pickle.loads(pickle.dumps(self.counter))) is helper.Counter
        self.counter.turns += self.rng.randrange(9) + len(turn.unseen)
        return turn.plays[self.counter.turns % len(turn.plays)] if turn.plays else turn.default

    def on_end(self, result):
        assert open("name.txt").read() == self.name
"""
HEIR = """\
from arena_sdk.testing import load_bot

class Heir(load_bot({base!r})):
    pass
"""


@pytest.fixture(autouse=True)
def _in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("arena_sdk.testing.loaded._loaded_by_the_caller", [])
    yield
    for name in ("helper", "lib", "lib.deep"):
        sys.modules.pop(name, None)


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)
    return folder


def reader(name):
    helper = f"NAME = {name!r}\nclass Counter:\n    turns = 0\n"
    return write(name, {"bot.py": READER, "helper.py": helper, "name.txt": name})


def play_on(env, steps=60):
    seen = []
    for _ in range(steps):
        observation, reward, over, _, _ = env.step(env.action_masks().argmax())
        seen.append((observation.tobytes(), reward))
        if over:
            env.reset()
    return seen


def begun(opponents):
    env = gym_env(opponents)
    env.reset(seed=1)
    play_on(env, 3)
    return env


@pytest.mark.parametrize(
    ("file", "top", "module"),
    [
        ("helper.py", "", "helper"),
        ("lib/__init__.py", "", "lib"),
        ("lib/deep.py", "", "lib.deep"),
        ("lib/helper.py", "import sys; sys.path.append('lib')", "helper"),
        ("colorsys.py", "", "colorsys"),
    ],
)
def test_each_version_has_its_own_modules_though_it_imports_them_in_play(file, top, module):
    for name in ("old", "new"):
        play = f"from {module} import NAME; assert NAME == {name!r}"
        write(name, {"bot.py": BOT.format(top=top, play=play), file: f"NAME = {name!r}"})
    assert sum(score.wins for score in play_games(["old", "new"], 4)) == 4


def test_the_callers_folder_path_and_modules_are_left_alone_even_after_an_exception(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write("author", {"helper.py": "NAME = 'author'"}))
    import helper

    path = sys.path.copy()
    write("broken", {"bot.py": BOT.format(top="import helper", play="{}[1]"), "helper.py": "", "data": ""})
    with pytest.raises(KeyError):
        play_games([reader("old"), "broken"], 2)
    assert (Path.cwd(), sys.path, sys.modules["helper"]) == (tmp_path, path, helper)


def test_a_test_can_import_and_patch_a_module_of_the_bot_that_it_loaded():
    play = "return turn.plays[helper.CHOICE]"
    load_bot(write("mine", {"bot.py": BOT.format(top="import helper", play=play), "helper.py": "CHOICE = 0"}))
    import helper

    helper.CHOICE = 2
    assert str(ask("mine", TURN)) == "R3"


@pytest.mark.parametrize(
    ("top", "play"),
    [
        ("import pickle\nclass Node: ...", "pickle.dumps(Node())"),
        ("from pathlib import Path", "Path('name.txt').read_text()"),
        ("import helper", "helper.read()"),
        ("", "__import__('helper')"),
    ],
)
def test_a_small_bot_finds_its_own_things_in_play(top, play):
    helper = "def read(): open('name.txt').close()"
    write("mine", {"bot.py": BOT.format(top=top, play=play), "helper.py": helper, "name.txt": ""})
    assert str(ask("mine", TURN)) == "R1"


def test_a_copy_of_a_compiled_library_is_not_loaded_a_second_time():
    files = {"bot.py": BOT.format(top="import numpy", play=""), "numpy/__init__.py": "raise ImportError"}
    assert str(ask(write("mine", files), TURN)) == "R1"


def test_a_bot_reads_its_files_wherever_it_is_asked():
    bot_class = load_bot(reader("old"))
    subclass = type("Subclass", (bot_class,), {})
    heir = write("heir", {"bot.py": HEIR.format(base="base"), "helper.py": "NAME = 'heir'"})
    os.rename(reader("base"), "heir/base")  # noqa: PTH104
    assert len({ask(bot, TURN) for bot in ("old", subclass, heir)}) == 1
    assert play_on(begun(["old", reader("new")])) == play_on(begun([subclass, heir]))


def test_threads_take_turns():
    envs = [begun([reader(name)]) for name in ("old", "new")]
    with ThreadPoolExecutor(2) as threads:
        old, new = threads.map(partial(play_on, steps=300), envs)
    assert old == new


def test_play_many_is_preferred_to_play_as_in_a_sandbox():
    class Both(Bot):
        def play(self, turn):
            raise AssertionError

        @classmethod
        def play_many(cls, turns):
            return [turn.plays[0] if turn.plays else turn.default for turn in turns]

    assert str(ask(Both, TURN)) == "R1"
    assert play_on(begun([Both])) == play_on(begun([write("first", {"bot.py": BOT.format(top="", play="")})]))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_plays_on_as_the_original_does(clone):
    env = begun([reader("old"), reader("new"), "learner", "strategist"])
    assert play_on(clone(env)) == play_on(env)


def test_another_process_in_another_folder_plays_on_from_a_pickle():
    env = begun([reader("old"), reader("new.v2"), "learner"])
    script = """
        import pickle, sys
        env = pickle.load(sys.stdin.buffer)
        for _ in range(5):
            print(env.step(env.action_masks().argmax())[0].tobytes().hex())
    """
    there = subprocess.check_output(
        [sys.executable, "-c", dedent(script)], input=pickle.dumps(env), cwd="old"
    )
    assert there.decode().split() == [observation.hex() for observation, _ in play_on(env, 5)]


@pytest.mark.slow
@pytest.mark.parametrize("context", ["spawn", None])
def test_a_vector_environment_takes_paths_classes_and_environments(context):
    bot_class = load_bot(reader("old"))
    subclass, made = type("Subclass", (bot_class,), {}), gym_env(["old"])
    makers = [partial(gym_env, [bot]) for bot in ("old", bot_class, subclass)] + [lambda: made]
    envs, here = gymnasium.vector.AsyncVectorEnv(makers, context=context), gym_env(["old"])
    try:
        envs.reset(seed=[1] * len(makers))
        here.reset(seed=1)
        for _ in range(5):
            action = here.action_masks().argmax()
            assert (envs.step([action] * len(makers))[0] == here.step(action)[0]).all()
    finally:
        envs.close(terminate=True)


@pytest.mark.parametrize("use", [lambda bot: play_games([bot, "random"]), lambda bot: gym_env([bot])])
def test_a_bot_in_another_language_is_told_that_these_take_python(use):
    for bot in ("rusty", write("gopher", {"bot.yaml": "command: ./gopher"})):
        with pytest.raises(FileNotFoundError, match=rf"{bot} is a program of its own.*only a Python bot"):
            use(bot)


def test_an_archive_is_to_be_unpacked():
    zipfile.ZipFile("mine.zip", "w").close()
    with pytest.raises(NoBot, match="Unpack it first"):
        load_bot("mine.zip")


@pytest.mark.slow
def test_the_test_that_replay_writes_runs_a_python_bot_and_explains_any_other(arena):
    other = write("other", {"bot.yaml": "command: python -m arena_sdk inside"})
    write("other/inside", {"bot.py": BOT.format(top="", play="")})
    arena("match", reader("old"), other, "--games", 1, "--sandbox", "process", "--replays", "games.jsonl")

    def run_test_of(bot):
        names = {}
        exec(arena("replay", "--from", "games.jsonl", "--as", bot, "--turn", 1).stdout, names)
        [test] = [names[name] for name in names if name.startswith("test_")]
        test()

    run_test_of("old")
    with pytest.raises(FileNotFoundError, match="only a Python bot"):
        run_test_of(other)


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", ["process", pytest.param("docker", marks=pytest.mark.docker)])
def test_a_bot_can_build_on_an_example(arena, sandbox):
    Path("heir.py").write_text(HEIR.format(base="learner"))
    checked = arena("check", "heir.py", "--sandbox", sandbox, "--limits", "{move_time: 5s}")
    assert "heir passes" in checked.stdout
