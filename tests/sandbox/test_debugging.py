import subprocess
import sys
from pathlib import Path

OWNER = """
from arena.config.settings import ContainerOptions, Limits
from arena.sandbox.launchers import Launchers
from arena.sandbox.sockets import listening
from tests.sandbox.starting import script
bot = script("hoard = b'x' * 2**26; code = 0; breakpoint()\\ntime.sleep(0.2); sys.exit(code)")
with Launchers() as launchers, listening(launchers.folder) as (_, path):
    launcher = launchers.get(bot, "process", Limits(memory=2**25), ContainerOptions(), debug=True)
    print(launcher.start(path).exit_cause(wait=60).text)
"""


def test_a_bot_being_debugged_has_the_terminal_and_no_limits():
    done = subprocess.run(
        [sys.executable, "-c", OWNER],
        cwd=Path(__file__).parents[2],
        input="code = 7\ncontinue\n",
        capture_output=True,
        text=True,
    )
    assert "(Pdb)" in done.stdout
    assert done.stdout.endswith("exited with code 7\n"), done.stderr
