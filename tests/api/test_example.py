"""The manual's example, in a plain script and in a Jupyter kernel, beside the commands."""

import ast
import json
import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from tests.organiser import EAGER

EXAMPLE = """
from arena import api

result = api.match(["tactician", "./my_bot"], games=200, seed="a", sandbox="process")
comparison = api.compare("./new", "./old", seed="a", sandbox="process")
checked = api.check("./my_bot")
ladder = api.Ladder("ladder.yaml")
results = [result, comparison, checked, ladder.submit("./my_bot", name="Otter"), ladder.run()]
results += [ladder.standings(), ladder.games(bot="Otter", lost=True)]
results += [ladder.games(highlights=True), ladder.verify()]
dicts = [each.to_dict() for each in results]
"""
COMMANDS = [
    "match tactician ./my_bot --games 200 --seed a --sandbox process",
    "compare ./new ./old --seed a --sandbox process",
    "check ./my_bot",
    "submit ./my_bot --name Otter",
    "run",
    "standings",
    "games --bot Otter --lost",
    "games --highlights",
    "verify",
]
DRAWS = EAGER.replace("self.rng.choice(turn.plays) if turn.plays else ", "")
MEASURED = {"mean_time", "worst_time", "peak_memory"}


def prepare(folder):
    for name, source in {"my_bot": EAGER, "new": EAGER, "old": DRAWS}.items():
        (folder / name).mkdir()
        (folder / name / "bot.py").write_text(source)
    (folder / "ladder.yaml").write_text("{bots: [random, tactician], games: 40, seed: 7, sandbox: process}")
    return folder


def steady(value):
    if isinstance(value, dict):
        return {key: key in MEASURED or steady(each) for key, each in value.items()}
    return list(map(steady, value)) if isinstance(value, list) else value


def comparable(dicts):
    dicts[2]["games"] = dicts[2]["games"] > 0  # A check stops after two seconds.
    return steady(dicts)


@pytest.fixture(scope="module")
def from_commands(tmp_path_factory):
    folder = prepare(tmp_path_factory.mktemp("commands"))
    lines = ([sys.executable, "-m", "arena", *command.split(), "--json"] for command in COMMANDS)
    dicts = [json.loads(subprocess.check_output(line, cwd=folder)) for line in lines]
    assert (dicts[1]["verdict"], dicts[2]["passed"], dicts[4]["new_games"]) == ("stronger", True, 120)
    return comparable(dicts)


@pytest.mark.slow
def test_a_script_with_no_main_guard_gets_the_results_of_the_commands_and_prints_nothing(
    tmp_path, from_commands
):
    (prepare(tmp_path) / "script.py").write_text(f"{EXAMPLE}\nopen('dicts', 'w').write(repr(dicts))")
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert comparable(ast.literal_eval((tmp_path / "dicts").read_text())) == from_commands


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Runs code in a real kernel, and returns its outputs. `interrupt` stops it at the first."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    manager, client = start_new_kernel(cwd=prepare(tmp_path))

    def run(code, interrupt=False):
        outputs = []

        def collect(message):
            if message["msg_type"] in ("stream", "execute_result", "error"):
                outputs.append(message["content"])
                if interrupt and len(outputs) == 1:
                    manager.interrupt_kernel()

        client.execute_interactive(code, output_hook=collect, timeout=200, stop_on_error=False)
        return outputs

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.slow
def test_a_notebook_gets_the_results_of_the_commands_as_tables(cell, from_commands):
    assert cell(EXAMPLE) == []
    (text,) = cell("import json; json.dumps(dicts)")
    assert comparable(json.loads(ast.literal_eval(text["data"]["text/plain"]))) == from_commands
    for at in range(len(COMMANDS) - 1):
        (shown,) = cell(f"results[{at}]")
        assert "<table>" in shown["data"]["text/html"]


@pytest.mark.slow
def test_the_stop_button_leaves_no_process_and_the_ladder_can_run_again(cell, tmp_path):
    (tmp_path / "long.yaml").write_text("{bots: [random, tactician], games: 1000000, sandbox: process}")
    cell("import psutil; from arena import api; ladder = api.Ladder('long.yaml')")
    stopped = cell(
        "ladder.run(progress=lambda event: event.done and print(event, flush=True))", interrupt=True
    )

    assert stopped[-1]["ename"] == "KeyboardInterrupt"
    assert cell("psutil.Process().children(recursive=True)")[0]["data"]["text/plain"] == "[]"
    (again,) = cell("result = ladder.run(for_=0.5); result.games > result.new_games, result.finished")
    assert again["data"]["text/plain"] == "(True, False)"
