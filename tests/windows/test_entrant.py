"""An entrant's commands, against the `arena host` on Linux that `make platforms` starts."""

import os
from pathlib import Path

import pytest

URL, TOKEN = os.environ.get("TEST_HOST_URL"), os.environ.get("TEST_HOST_TOKEN")


@pytest.mark.skipif(not URL, reason="TEST_HOST_URL names no host")
def test_an_entrant_logs_in_hands_in_and_goes_back(arena, write_bot):
    Path("ladder.yaml").unlink()
    arena("login", URL, stdin=f"{TOKEN}\n")
    assert any(path.is_file() for path in Path(os.environ["APPDATA"], "uno-arena").iterdir())

    write_bot("mine", "print(open('data/word.txt').read())")
    Path("mine/data").mkdir()
    Path("mine/data/word.txt").write_text("from a subfolder")
    arena("submit", "mine", "--to", URL)
    write_bot("mine")
    arena("submit", "mine", "--to", URL)
    write_bot("mine", "1 / 0")
    refused = arena("submit", "mine", "--to", URL, code=3)
    assert "ZeroDivisionError" in refused.stdout + refused.stderr

    arena("activate", 1)
    assert "random" in arena("submit", "--practice", "--to", URL).stdout
    assert "otter" in arena("status").stdout
    assert "from a subfolder" in arena("logs", "--to", URL).stdout


def test_hosting_is_left_to_wsl(arena):
    assert "WSL 2" in arena("host", code=1).stderr
