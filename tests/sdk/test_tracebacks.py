"""What an author is told of an exception in a bot."""

import queue  # noqa: F401  (loaded before the bot, as grpc does in a sandbox)
import runpy

import pytest

from arena_sdk.open_tables import own_traceback


def traceback_of(folder, source):
    (folder / "queue.py").write_text("MINE = 1")
    (folder / "bot.py").write_text(source)
    with pytest.raises((AttributeError, ImportError)) as caught:
        runpy.run_path(str(folder / "bot.py"))
    return own_traceback(caught.value)


@pytest.mark.parametrize("source", ["import queue; queue.MINE", "from queue import MINE"])
def test_a_file_hidden_by_a_module_of_pythons_is_named(tmp_path, source):
    assert traceback_of(tmp_path, source).endswith("the same name as your queue.py. Rename the file.")


@pytest.mark.parametrize("source", ["import os; os.MINE", "import absent", "None.MINE", "raise ImportError"])
def test_other_errors_blame_no_file(tmp_path, source):
    assert "Rename" not in traceback_of(tmp_path, source)
