"""Packs RLCard's uno-rule-v1 as a bot."""

import subprocess
from pathlib import Path

from benchmarks._peers import peer_python

_FOLDER = Path(__file__).parents[1] / ".tools" / "uno-rule-v1"
_SOURCE = """from rlcard import models

from arena_sdk.learn import RLCardBot


class RuleV1(RLCardBot):
    agent = models.load("uno-rule-v1").agents[0]
"""


def rule_v1() -> Path:
    """Its folder, for `arena match` or `arena_sdk.testing`. rlcard has no wheel, so it is copied in."""
    if not (_FOLDER / "bot.py").exists():
        pip = [str(peer_python()), "-m", "pip", "install", "-qq", "--no-deps", "--no-compile", "--upgrade"]
        subprocess.run([*pip, f"--target={_FOLDER}", "rlcard==1.2.0", "termcolor"], check=True)
        (_FOLDER / "requirements.txt").write_text("numpy\npip\n")
        (_FOLDER / "bot.py").write_text(_SOURCE)
    return _FOLDER
