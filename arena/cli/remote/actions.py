"""What each of the entrant's commands does."""

import os
import re

from arena.cli.console import notice, print_json, say
from arena.cli.progress import ProgressLine
from arena.cli.remote.address import host_url
from arena.cli.remote.answers import ID, Logs, Receipt, Results, Status
from arena.cli.remote.connection import Connection, Reply, Unreachable, warn_if_plain
from arena.cli.remote.logins import (
    VARIABLE,
    ask_for_token,
    keep_login,
    logins_file,
    read_logins,
    token_from_environment,
)
from arena.cli.remote.sending import look_at, send, wait_for_verdict
from arena.cli.remote.show_receipt import local_time, progress_text, receipt_text, show_verdict, subject
from arena.cli.remote.show_status import show_status
from arena.cli.remote.uploads import Upload, pack, version_in
from arena.errors import CheckFailed, InputError, MachineError
from arena.host.accounts import TOKEN_PREFIX
from arena.host.tasks import TaskKind
from arena.text import folded


def log_in(address: str) -> None:
    url = host_url(address, read_logins())
    warn_if_plain(url)
    token = ask_for_token(url)
    status = Connection(url, token).status().value
    keep_login(url, token)
    say(f"Logged in to {status.ladder} as {status.name}. The token is kept in {logins_file()}.")
    if token_from_environment() not in (None, token):
        notice(f"{VARIABLE} is set to another token, which is used until you unset it.")
    say(f"Next: arena submit my_bot --to {url}")


def submit(bot: str | None, to: str, *, practice: bool, wait: bool, as_json: bool) -> int:
    """The exit code. A practice with no `bot` is that of the ranked version."""
    version = version_in(bot) if bot and not os.path.lexists(bot) else None
    if version and not practice:
        raise InputError(
            f'there is no file or folder "{bot}". To go back to a version: arena activate {version}'
        )
    what = version or (None if bot is None else pack(bot))
    kind = TaskKind.PRACTICE if practice else TaskKind.SUBMISSION
    return _request(Connection.to(to), kind, what, wait=wait, as_json=as_json)


def activate(version: str, to: str | None, *, wait: bool, as_json: bool) -> int:
    """The exit code."""
    if not (number := version_in(version)):
        raise InputError("give the number of one of your versions, such as 2. `arena status` lists them.")
    return _request(Connection.to(to), TaskKind.ACTIVATION, number, wait=wait, as_json=as_json)


def status(to: str | None, *, as_json: bool) -> None:
    host = Connection.to(to)
    mine, fields = host.status()
    if as_json:
        print_json(fields)
        return
    results = None
    try:
        results = host.get(Results, "/results").value if mine.playing else None
    except Unreachable as error:
        notice(f"Your results are left out: {error}")
    show_status(mine, results, host.url)


def verdict(task: str, to: str | None, *, as_json: bool) -> None:
    task = task.strip().lower()
    if not re.fullmatch(ID, task) or task.startswith(TOKEN_PREFIX):
        raise InputError("give the id of a receipt, as `arena status` lists it. An address goes after --to.")
    host = Connection.to(to)
    receipt, fields = look_at(host, task)
    if as_json:
        print_json(fields)
    else:
        say(receipt_text(receipt))
        show_verdict(receipt, host.url, whole_log=True)


def logs(name: str | None, to: str, *, as_json: bool) -> None:
    host = Connection.to(to)
    mine = host.status().value
    asked = _own_version(name, mine) if name else None
    version = asked or mine.playing
    log = _log_of(host, version) if version else ""
    refused = None if asked else _newer_refusal(host, mine)
    if as_json:
        print_json({"bot": mine.name, "version": version, "log": log, "refused": refused and refused.json})
        return
    if log:
        say(log.removesuffix("\n"))
    else:
        notice(f"Version {version} has printed nothing." if version else "You have no accepted version yet.")
    if refused:
        receipt = refused.value
        say("\n" * bool(log) + f"Your later upload {subject(receipt)}, of {local_time(receipt.received)}:")
        show_verdict(receipt, host.url, whole_log=True)


def _request(
    host: Connection, kind: TaskKind, what: Upload | int | None, *, wait: bool, as_json: bool
) -> int:
    try:
        reply = send(host, kind, what, notice)
    except KeyboardInterrupt:
        notice(f"\nStopped before a receipt came. To see whether it counts: arena status --to {host.url}")
        raise
    later = f"For its verdict: arena status {reply.value.id} --to {host.url}"
    stands = f"Your {'upload' if isinstance(what, Upload) else kind} still counts. {later}"
    try:
        if as_json:
            notice(receipt_text(reply.value))
        else:
            say(receipt_text(reply.value), at_once=True)
        if wait:
            reply = _follow(host, reply.value)
    except KeyboardInterrupt:
        notice(f"\nStopped waiting. {stands}")
        raise
    except Unreachable as error:
        raise MachineError(f"{error}\n{stands}") from None
    receipt = reply.value
    if as_json:
        print_json(reply.json | {"accepted": None if receipt.is_open else receipt.state == "accepted"})
    else:
        show_verdict(receipt, host.url)
        if receipt.is_open:
            say(later)
    if receipt.state != "refused":
        return 0
    return MachineError.exit_code if receipt.machine_fault else CheckFailed.exit_code


def _follow(host: Connection, receipt: Receipt) -> Reply[Receipt]:
    """The first place in the queue and each hold-up stay on the screen, and in the log of a CI job."""
    told: set[str] = set()

    def on_look(now: Receipt) -> None:
        text = progress_text(now)
        if text not in told and (not told or (now.machine_fault and now.state == "received")):
            told.add(text)
            notice(text)
        elif text not in told:
            progress.show(text)

    with ProgressLine() as progress:
        return wait_for_verdict(host, receipt, on_look, notice)


def _own_version(name: str, mine: Status) -> int | None:
    """None for the entrant's name alone."""
    if folded(name) == folded(mine.name):
        return None
    owner, version = name.rpartition("@")[0], version_in(name)
    if not version or folded(owner) not in ("", folded(mine.name)):
        raise InputError(f"a host shows only the logs of {mine.name}. Give a version, such as 2, or nothing.")
    return version


def _log_of(host: Connection, version: int) -> str:
    """Until it has printed something in a ranked game, what it printed in its check."""
    found = host.get(Logs, "/logs", version=version).value
    checks = [each.log for each in found.checks if each.kind is TaskKind.SUBMISSION]
    return "".join(each.log for each in found.logs) or "".join(checks[-1:])


def _newer_refusal(host: Connection, mine: Status) -> Reply[Receipt] | None:
    decided = [each for each in mine.submissions if not each.is_open]
    return look_at(host, decided[-1].id) if decided and decided[-1].state == "refused" else None
