"""A host that is killed and started again brings every receipt to a verdict, once."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from arena.store.store import Store

STAGES = {
    "half received": ("arena.host.spool.Upload.write", "after", 2, 1),
    "on the disk with no receipt": ("arena.host.spool.Upload.keep_as", "after", 2, 1),
    "receipt not yet sent": ("arena.host.portal.Portal._add", "after", 2, 2),
    "taken from the queue": ("arena.host.runner.checker.unpack", "before", 1, 2),
    "checked": ("arena.host.tasks.Tasks.charge", "after", 1, 2),
    "half stored": ("arena.entries.admission.Admission.record", "after", 2, 2),
    "version stored": ("arena.host.tasks.Tasks.finish", "before", 1, 2),
    "refusal stored": ("arena.host.tasks.Tasks.finish", "before", 2, 2),
    "verdict given": ("arena.host.tasks.Tasks.file_of", "before", 4, 2),
}
QUICK = ("half received", "receipt not yet sent", "half stored", "version stored")


@pytest.mark.parametrize(
    ("function", "moment", "call", "kept"),
    [pytest.param(*STAGES[name], id=name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in STAGES],
)
def test_a_kill_loses_and_doubles_nothing(hosted, organiser, function, moment, call, kept):
    command = [sys.executable, "-m", "tests.host.dying", organiser.folder, function, moment, str(call)]
    killed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr

    with hosted().running() as host:
        verdicts = [host.verdict("Otter", each) for each in host.status("Otter")["submissions"]]

    assert [(each["state"], each["version"]) for each in verdicts] == [("accepted", 1), ("refused", None)][
        :kept
    ]
    assert set(killed.stdout.split()) <= {each["id"] for each in verdicts}
    assert host.status("Otter")["quota"]["submissions"]["left"] == 10 - kept
    with Store.for_reading(host.path) as store:
        assert store.entries.named("Otter").latest == 1
        assert [each.reason for each in store.entries.refusals("Otter")] == [
            v["reason"] for v in verdicts[1:]
        ]
    assert list(organiser.folder.glob(".arena/*.host/uploads/*")) == []
