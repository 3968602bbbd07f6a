"""Sixty entrants upload to a host in the last ten seconds before its deadline, while a league plays

Every bot is new to Docker, and has 1 MB of weights. One in ten crashes, and one in twenty hangs. Each entrant
then asks for the verdict every second, and twenty browsers reload a page every second. The peer is
`arena submit` with sixty such bots on the idle machine.
"""

import json
import random
import secrets
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks._class import BOT, HEURISTIC, zipped
from benchmarks._command import ARENA, CORES, ladder

ENTRANTS = 60
BROWSERS = 20
_RUSH_SECONDS = 10
_WARM_UP_SECONDS = 30
_AFTERWARDS_SECONDS = 30
_PATIENCE_SECONDS = 900
_PAGES = ("", "me", "games", "head-to-head", "bots/tactician")
_LEAGUE = {
    "bots": ["random", "tactician", "strategist"],
    "format": {"kind": "continuous", "cap": 100_000_000},
    "sandbox": "docker",
}


class _Outcome(NamedTuple):
    receipt_seconds: float
    verdict_seconds: float
    state: str


def main() -> None:
    deadline = round(time.time()) + _WARM_UP_SECONDS + _RUSH_SECONDS
    hosting = {"deadline": datetime.fromtimestamp(deadline, UTC).isoformat()}
    with ladder(**_LEAGUE, hosting=hosting) as path, _host(path) as url:
        tokens = _invite(path)
        done, moments = threading.Event(), random.Random(1)
        with ThreadPoolExecutor(ENTRANTS + BROWSERS) as threads:
            entrants = [
                threads.submit(_hand_in, url, token, _bot(at), deadline - moments.uniform(0.5, _RUSH_SECONDS))
                for at, token in enumerate(tokens)
            ]
            _sleep_until(deadline - _RUSH_SECONDS)
            browsers = [threads.submit(_browse, url, token, done) for token in tokens[:BROWSERS]]
            try:
                before = httpx.get(f"{url}api/standings").json()["games"]
                outcomes = [each.result() for each in entrants]
                time.sleep(_AFTERWARDS_SECONDS)
            finally:
                done.set()
        standings = httpx.get(f"{url}api/standings").json()
    wrong = [at for at, each in enumerate(outcomes) if each.state != ("refused" if _flaw(at) else "accepted")]
    ranked = len(standings["standings"]) - len(_LEAGUE["bots"])
    print(f"  {CORES} cores; {before:,} games before the rush, and {standings['games']:,} at the end")
    print(f"  wrong verdicts: {wrong or 'none'}; {ranked} of {ENTRANTS} are in the standings")
    _show("receipts", [each.receipt_seconds for each in outcomes], 2)
    _show("verdicts", [each.verdict_seconds for each in outcomes], 300)
    _show("pages", [seconds for each in browsers for seconds in each.result()], 0.5)
    print(f"  arena submit, with no league and no browsers: {_submit_locally():.0f} s", flush=True)
    if wrong or ranked != sum(not _flaw(at) for at in range(ENTRANTS)):
        sys.exit("Not every upload counted.")


def _flaw(number: int) -> str:
    return "raise KeyError('hand')" if number % 10 == 3 else "while True: pass" * (number % 20 == 7)


def _bot(number: int) -> bytes:
    source = BOT.format(body=_flaw(number) or HEURISTIC.format(number + 1))
    return zipped({"bot.py": source, "weights.bin": secrets.token_bytes(10**6)})


@contextmanager
def _host(path: Path) -> Iterator[str]:
    command = [*ARENA, "host", "--port", "0", "--ladder", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as host:
        try:
            assert host.stdout
            yield host.stdout.readline().split()[-1]
        finally:
            host.terminate()


def _invite(path: Path) -> list[str]:
    names = [f"Entrant {number}" for number in range(ENTRANTS)]
    printed = subprocess.check_output([*ARENA, "invite", *names, "--json", "--ladder", str(path)])
    return [each["token"] for each in json.loads(printed)["invitations"]]


def _client(url: str, token: str) -> httpx.Client:
    """There is no TLS on loopback, and loading the certificates would take longer than a request."""
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=60, verify=False)


def _hand_in(url: str, token: str, bot: bytes, moment: float) -> _Outcome:
    with _client(url, token) as client:
        _sleep_until(moment)
        task = client.post("api/me/submissions?filename=bot.zip", content=bot).raise_for_status().json()
        receipt_seconds = time.time() - moment
        while task["state"] in ("received", "checking") and time.time() < moment + _PATIENCE_SECONDS:
            time.sleep(1)
            task = client.get(f"api/me/submissions/{task['id']}").raise_for_status().json()
    return _Outcome(receipt_seconds, time.time() - moment, task["state"])


def _browse(url: str, token: str, done: threading.Event) -> list[float]:
    seconds, chance = [], random.Random(token)
    with _client(url, token) as client:
        while not done.wait(chance.uniform(0.5, 1.5)):
            began = time.monotonic()
            client.get(chance.choice(_PAGES)).raise_for_status()
            seconds.append(time.monotonic() - began)
    return seconds


def _submit_locally() -> float:
    with ladder(**_LEAGUE) as path:
        files = [path.with_name(f"entrant{number}.zip") for number in range(ENTRANTS)]
        for number, file in enumerate(files):
            file.write_bytes(_bot(number))
        began = time.monotonic()
        subprocess.run([*ARENA, "submit", *files, "--ladder", path], capture_output=True)
        return time.monotonic() - began


def _sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.time()))


def _show(what: str, seconds: Sequence[float], aim: float) -> None:
    late = sum(each > aim for each in seconds)
    print(
        f"  {what}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
        f"{late} of {len(seconds):,} took over {aim:g} s"
    )
