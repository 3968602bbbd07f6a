"""Asks a host for a check, a practice or an activation, once, and follows the receipt to its verdict."""

import hashlib
import time
from collections.abc import Callable
from typing import TypeVar

from arena.cli.remote.answers import Receipt, Status
from arena.cli.remote.connection import Busy, Connection, Reply, Unreachable
from arena.cli.remote.uploads import Upload
from arena.config.units import show_size
from arena.errors import InputError, MachineError
from arena.host.tasks import TaskKind
from arena.text import Notify

OUTAGE_SECONDS = 300.0
"""How long the client waits for a host that has stopped answering."""
POLL_SECONDS = (0.25, 2.0)
"""The first pause between two looks, and the longest."""

_PATHS = {
    TaskKind.SUBMISSION: "/submissions",
    TaskKind.PRACTICE: "/practice",
    TaskKind.ACTIVATION: "/activations",
}

Result = TypeVar("Result")


def send(host: Connection, kind: TaskKind, what: Upload | int | None, notify: Notify) -> Reply[Receipt]:
    """`what` is an upload, or the number of a stored version, or None for the ranked one."""
    before = host.status().value
    upload = what if isinstance(what, Upload) else None
    sha256 = hashlib.sha256(upload.content).hexdigest() if upload else None
    if upload and len(upload.content) > before.quota.max_upload:
        raise InputError(
            f"{upload.filename} has {len(upload.content):,} bytes, which is larger than the host's limit of "
            f"{show_size(before.quota.max_upload)}. Send only the files that the bot needs."
        )
    query = {"filename": upload.filename} if upload else {"version": what}
    try:
        receipt = host.post(Receipt, _PATHS[kind], upload.content if upload else b"", **query)
    except Unreachable as error:
        notify(f"No receipt came: {error}\nAsking the host whether it has one. Nothing is sent twice.")
        receipt = _lost_receipt(host, before, kind, sha256, notify)
    if receipt.value.sha256 != sha256:
        raise MachineError(
            f"the hash on receipt {receipt.value.id} is not that of your file, which was changed on the way. "
            "Send it again, and tell the organiser."
        )
    return receipt


def look_at(host: Connection, task: str, kind: TaskKind = TaskKind.SUBMISSION) -> Reply[Receipt]:
    """With its log and results. The host finds a receipt under any kind."""
    return host.get(Receipt, f"{_PATHS[kind]}/{task}")


def wait_for_verdict(
    host: Connection, receipt: Receipt, on_look: Callable[[Receipt], None], notify: Notify
) -> Reply[Receipt]:
    pause, longest = POLL_SECONDS
    on_look(receipt)
    while True:
        time.sleep(pause)
        pause = min(1.3 * pause, longest)
        reply = _patiently(lambda: look_at(host, receipt.id, receipt.kind), notify)
        if not reply.value.is_open:
            return reply
        on_look(reply.value)


def _lost_receipt(
    host: Connection, before: Status, kind: TaskKind, sha256: str | None, notify: Notify
) -> Reply[Receipt]:
    time.sleep(POLL_SECONDS[1])  # the host may still be writing it
    known = {each.id for each in before.receipts}
    try:
        for each in _patiently(host.status, notify).value.receipts:
            if each.id not in known and (each.kind, each.sha256) == (kind, sha256):
                return _patiently(lambda: look_at(host, each.id, kind), notify)  # noqa: B023 (called at once)
    except Unreachable as error:
        raise MachineError(
            f"{error} It may have your {kind}: "
            f"look with `arena status --to {host.url}` before you send it again."
        ) from None
    raise MachineError(f"the host has no receipt for this {kind}, so it does not count. Send it again.")


def _patiently(look: Callable[[], Result], notify: Notify) -> Result:
    """Only for requests that change nothing."""
    until = None
    while True:
        try:
            return look()
        except (Unreachable, Busy) as error:
            if until is None:
                until = time.monotonic() + OUTAGE_SECONDS
                notify(f"The host does not answer. Trying again for up to {OUTAGE_SECONDS / 60:.0f} minutes.")
            if time.monotonic() >= until:
                raise Unreachable(str(error)) from None
        time.sleep(POLL_SECONDS[1])
