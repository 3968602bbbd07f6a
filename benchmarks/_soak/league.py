"""An organiser who keeps `arena run` going, and submits bots beside it."""

import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Generator
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from arena.record.identity import Version
from arena.sandbox import procfs
from benchmarks._command import ARENA, write_bot
from benchmarks._soak.ledger import Ledger
from benchmarks._soak.machine import command_of
from benchmarks._soak.tasks import PATIENCE, Task, sleep, wait_for

WORKERS = 2
_CTRL_C = 130


class Command(NamedTuple):
    process: subprocess.Popen[bytes]
    printed: Path
    notices: Path

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def ending(self) -> str:
        last = self.notices.read_text().strip().splitlines()[-1:] or ["nothing"]
        return f"exit code {self.process.returncode}, and {self.notices.name} ends with: {last[0][:300]}"


class League:
    def __init__(self, folder: Path, base_image: str, index: str, seconds: float) -> None:
        self._folder = folder
        self._began = time.monotonic()
        self._numbers = count(1)
        self._environment = _environment(folder, index)
        self.ladder = folder / "ladder.yaml"
        self.run_temp = folder / "scratch" / "run"
        """The run's TMPDIR, which tells its containers from those of `arena submit`."""
        self.ledger = Ledger(self.ladder)
        self.accepted: list[Version] = []
        self.refusals: list[str] = []
        self.errors: list[str] = []
        self.runs = 0
        self._signalled = False
        until = datetime.now(UTC) + timedelta(seconds=seconds, days=1)
        keys = {
            "bots": ["random", "tactician"],
            "format": {"kind": "continuous", "cap": 10**9, "until": f"{until:%Y-%m-%d %H:%M} UTC"},
            "games": 100,
            "sandbox": "docker",
            "base_image": base_image,
            "package_index": index,
        }
        self.ladder.write_text(json.dumps(keys))
        (folder / "logs").mkdir()
        self.start_run()

    def say(self, news: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        print(f"  {minutes:2}:{seconds:02} {news}", flush=True)

    def start_run(self) -> None:
        self.run = self._start("run", "--workers", WORKERS)
        self.runs += 1
        self._signalled = False

    def keep_running(self) -> Task:
        while True:
            if self.run.has_ended() and not self._signalled:
                self._error(f"the run ended by itself with {self.run.ending()}")
                self.start_run()
            yield

    def end_run(self, number: signal.Signals) -> Task:
        self._signalled = True
        self.run.process.send_signal(number)
        if not (yield from self._await(self.run)):
            return
        if self.run.process.returncode not in (-number, 128 + number, _CTRL_C):
            self._error(f"after {number.name}, the run ended with {self.run.ending()}")

    def workers(self) -> list[int]:
        run = self.run.process.pid
        below = [] if self.run.has_ended() else procfs.descendants(run)
        children = (each for each in below if procfs.field(f"/proc/{each}/status", b"PPid:") == run)
        return sorted(each for each in children if "worker_process" in command_of(each))

    def pips(self) -> set[int]:
        """The processes in which the run is fetching requirements."""
        below = procfs.descendants(self.run.process.pid)
        return {each for each in below if re.search(r"\bpip\b", command_of(each))}

    def write_bot(self, name: str, at_import: str = "") -> Path:
        """The folder of a healthy bot, whose files differ from all before."""
        folder = self._folder / "scratch" / "bots" / name
        folder.mkdir(parents=True, exist_ok=True)
        write_bot(folder / "bot.py", at_import=f"{at_import}\nEDITION = {next(self._numbers)}")
        return folder

    def submit(self, *bots: Path, check: bool) -> Generator[None, None, list[Version]]:
        """Returns the accepted versions. Without the check, it is the run that builds their images."""
        command = self._start("submit", *bots, "--json", *([] if check else ["--force"]))
        yield from self._await(command)
        try:
            rows = json.loads(command.printed.read_text())["submissions"]
        except ValueError:
            self._error(f"`arena submit` ended with {command.ending()}")
            return []
        self.refusals += [f"{row['bot']} was refused: {row['reason']}" for row in rows if not row["accepted"]]
        versions = [Version(row["bot"], row["version"]) for row in rows if row["accepted"]]
        self.accepted += versions
        self.say(f"submitted {', '.join(map(str, versions)) or 'in vain'}")
        return versions

    def await_games(self, versions: list[Version]) -> Task:
        """A version that is replaced before it plays would rightly have no games."""
        yield from sleep(0 if versions else 1)
        yield from wait_for(lambda: self.ledger.benched.union(self.ledger.played).issuperset(versions))

    def finished(self, *arguments: str) -> Command:
        """Run a command to its end."""
        command = self._start(*arguments)
        command.process.wait()
        return command

    def tracebacks(self) -> list[str]:
        """Workers print to their command's stderr, even after it has died."""
        logs = sorted(self._folder.glob("logs/*.err"))
        return [f"{log.name} has a traceback" for log in logs if "Traceback (most recent" in log.read_text()]

    def _start(self, name: str, *arguments: object) -> Command:
        stem = self._folder / "logs" / f"{next(self._numbers):04}-{name}"
        printed, notices = stem.with_suffix(".out"), stem.with_suffix(".err")
        temp = self._folder / "scratch" / name
        temp.mkdir(parents=True, exist_ok=True)
        with printed.open("w") as stdout, notices.open("w") as stderr:
            process = subprocess.Popen(
                [*ARENA, name, *map(str, arguments)],
                cwd=self._folder,
                env=self._environment | {"TMPDIR": str(temp)},
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        return Command(process, printed, notices)

    def _await(self, command: Command) -> Generator[None, None, bool]:
        if not (ended := (yield from wait_for(command.has_ended))):
            self._error(f"the command of {command.notices.name} did not end within {PATIENCE:.0f} s")
            command.process.kill()
            command.process.wait()
        return ended

    def _error(self, error: str) -> None:
        self.errors.append(error)
        self.say(error)


def _environment(folder: Path, index: str) -> dict[str, str]:
    """With a cache of its own, and a pip that knows of no index but ours."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "no_proxy": "127.0.0.1"}
    return kept | pip | {"XDG_CACHE_HOME": str(folder / "scratch" / "cache")}
